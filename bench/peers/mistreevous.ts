import library from 'mistreevous';
import type { Contender } from '../measure.js';
import { compileLeaves, type Leaves, type TreeNode } from '../random-trees.js';

const { BehaviourTree, State } = library;
const time = { now: 0 };

function toNode(node: TreeNode): object {
  if (!node.children) return { type: node.type === 'do' ? 'action' : node.type, call: node.name };
  const { type, children } = node;
  return type === 'inverter' ? { type: 'flip', child: toNode(children[0]) } : { type, children: children.map(toNode) };
}

export function contender(): Contender<{ definition: object; leaves: Leaves }, { step(): void }> {
  return {
    leaves: (root) =>
      compileLeaves(
        root,
        ({ effect, value }) =>
          `function () { const c = this.context, t = time.now; ${effect} return ${value.replaceAll("'", '')}; }`,
        { time, success: State.SUCCEEDED, failure: State.FAILED, running: State.RUNNING },
      ),
    build: (root, leaves) => ({ definition: { type: 'root', child: toNode(root) }, leaves }),
    spawn: ({ definition, leaves }, context) =>
      new BehaviourTree(definition, Object.assign(Object.create(leaves), { context })),
    tick(agent, now) {
      time.now = now;
      agent.step();
    },
  };
}
