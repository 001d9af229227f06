import library from 'mistreevous';
import type { Agent, BehaviorTree } from 'tickwood';
import { fromMistreevous } from 'tickwood/formats';
import { mdslOf } from '../mdsl.js';
import type { Contender } from '../measure.js';
import { type Branch, compileLeaves, type Leaves } from '../random-trees.js';

const { BehaviourTree, State, convertMDSLToJSON } = library;
const time = { now: 0 };

function methodsOf(root: Branch): Leaves {
  return compileLeaves(
    root,
    ({ effect, value }) =>
      `function () { const c = this.context, t = time.now; ${effect} return ${value.replaceAll("'", '')}; }`,
    { time, success: State.SUCCEEDED, failure: State.FAILED, running: State.RUNNING },
  );
}

const npcOf = (methods: Leaves, context: object): object => Object.assign(Object.create(methods), { context });

const real: Contender<{ definition: object; methods: Leaves }, { step(): void }> = {
  leaves: methodsOf,
  build: (root, methods) => ({ definition: convertMDSLToJSON(mdslOf(root, root.hasGuards)), methods }),
  spawn: ({ definition, methods }, context) => new BehaviourTree(definition, npcOf(methods, context)),
  tick(agent, now) {
    time.now = now;
    agent.step();
  },
};

/** The same text and the same objects, in Tickwood. */
function imported(
  engine?: 'interpreted',
): Contender<{ tree: BehaviorTree<object>; methods: Leaves }, { agent: Agent<object>; npc: object }> {
  return {
    leaves: methodsOf,
    build: (root, methods) => ({ tree: fromMistreevous(mdslOf(root, root.hasGuards), { engine }), methods }),
    spawn: ({ tree, methods }, context) => ({ agent: tree.createAgent(), npc: npcOf(methods, context) }),
    tick({ agent, npc }, now) {
      time.now = now;
      agent.tick(now, npc);
    },
  };
}

export function contender({ isImported = false, engine = undefined as 'interpreted' | undefined }): Contender {
  return isImported ? imported(engine) : real;
}
