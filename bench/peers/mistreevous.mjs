import library from 'mistreevous';
import { compileLeaves } from '../workloads.mjs';

const { BehaviourTree, State } = library;
const time = { now: 0 };

function toNode({ type, name, children }) {
  if (!children) return { type: type === 'do' ? 'action' : type, call: name };
  return type === 'inverter' ? { type: 'flip', child: toNode(children[0]) } : { type, children: children.map(toNode) };
}

export function contender() {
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
