import b3 from 'behavior3js';
import type { Contender } from '../measure.js';
import { compileLeaves, type Leaves, type TreeNode } from '../random-trees.js';

interface Tree {
  tick(target: object, blackboard: object): void;
}

const time = { now: 0 };
const inItsTerms = (value: string): string =>
  value.replace(/'(\w+)'/g, (_, status: string) => b3[status.toUpperCase()]);

function toNode(node: TreeNode, leaves: Leaves): object {
  if (!node.children) return new (b3.Class(b3.Action, { tick: leaves[node.name] }))();
  const children = node.children.map((child) => toNode(child, leaves));
  if (node.type === 'inverter') return new b3.Inverter({ child: children[0] });
  return new (node.type === 'sequence' ? b3.MemSequence : b3.MemPriority)({ children });
}

export function contender(): Contender<Tree, { tree: Tree; blackboard: object }> {
  return {
    leaves: (root) =>
      compileLeaves(
        root,
        ({ type, effect, value }) => {
          const status = inItsTerms(type === 'do' ? value : `${value} ? 'success' : 'failure'`);
          return `(tick) => { const c = tick.target, t = time.now; ${effect} return ${status}; }`;
        },
        { time },
      ),
    build: (root, leaves) => Object.assign(new b3.BehaviorTree(), { root: toNode(root, leaves) }),
    spawn: (tree) => ({ tree, blackboard: new b3.Blackboard() }),
    tick(agent, now, context) {
      time.now = now;
      agent.tree.tick(context, agent.blackboard);
    },
  };
}
