import library from 'behaviortree';
import type { Contender } from '../measure.js';
import { compileLeaves, type Leaves, type TreeNode } from '../random-trees.js';

const { BehaviorTree, Selector, Sequence, Task, decorators, SUCCESS, FAILURE, RUNNING } = library;
const time = { now: 0 };

function toNode(node: TreeNode, leaves: Leaves): object {
  if (!node.children) return new Task({ run: leaves[node.name] });
  const nodes = node.children.map((child) => toNode(child, leaves));
  if (node.type === 'inverter') return new decorators.InvertDecorator({ node: nodes[0] });
  return new (node.type === 'sequence' ? Sequence : Selector)({ nodes });
}

export function contender(): Contender<object, { step(): void }> {
  return {
    leaves: (root) =>
      compileLeaves(
        root,
        ({ effect, value }) => `(c) => { const t = time.now; ${effect} return ${value.replaceAll("'", '')}; }`,
        {
          time,
          success: SUCCESS,
          failure: FAILURE,
          running: RUNNING,
        },
      ),
    build: toNode,
    spawn: (tree, blackboard) => new BehaviorTree({ tree, blackboard }),
    tick(agent, now) {
      time.now = now;
      agent.step();
    },
  };
}
