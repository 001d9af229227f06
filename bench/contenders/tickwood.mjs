import { BehaviorTreeBuilder } from 'tickwood';
import { compileLeaves } from '../workloads.mjs';

export function leafFunctions(root) {
  return compileLeaves(root, ({ effect, value }) => `(t, c) => { ${effect} return ${value}; }`);
}

export function buildTree(root, leaves, options) {
  const add = (builder, { type, name, children }) =>
    children ? children.reduce(add, builder[type]()).end() : builder[type](name, leaves[name]);
  return add(new BehaviorTreeBuilder(), root).build(options);
}

export function contender({ engine, through = 'tick' } = {}) {
  const common = {
    leaves: leafFunctions,
    build: (root, leaves) => buildTree(root, leaves, { engine }),
    spawn: (tree) => tree.createAgent(),
  };
  if (through === 'tick') return { ...common, tick: (agent, now, context) => agent.tick(now, context) };
  if (through === 'advance') return { ...common, tick: (agent, _now, context) => agent.advance(1, context) };
  return {
    ...common,
    frameOf(trees, contexts) {
      const crowds = trees.map((tree) => tree.createCrowd());
      for (const [index, context] of contexts.entries()) crowds[index % trees.length].add(context);
      return (now) => {
        for (let i = 0; i < crowds.length; i++) crowds[i].tick(now);
      };
    },
  };
}
