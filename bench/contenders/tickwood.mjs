import { BehaviorTreeBuilder } from 'tickwood';
import { observe } from 'tickwood/inspect';
import { leafFunctions, newContext } from '../workloads.mjs';

export function buildTree(root, leaves, options) {
  const add = (builder, { type, name, children }) =>
    children ? children.reduce(add, builder[type]()).end() : builder[type](name, leaves[name]);
  return add(new BehaviorTreeBuilder(), root).build(options);
}

function tickWatched(tree) {
  const agent = tree.createAgent();
  const context = newContext(0);
  observe(agent, () => {});
  for (let now = 0; now < 20_000; now++) agent.tick(now, context);
}

export function contender({ engine, through = 'tick', watchOne = false } = {}) {
  const watched = new Set();
  const common = {
    leaves: leafFunctions,
    build: (root, leaves) => buildTree(root, leaves, { engine }),
    spawn(tree) {
      // The watched agent has its thousands of ticks first, so that it has left its mark on whatever is shared.
      if (watchOne && !watched.has(tree)) tickWatched(tree);
      watched.add(tree);
      return tree.createAgent();
    },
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
