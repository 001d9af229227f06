import { SnapshotError } from '../definition/errors.js';
import type { AgentMemory, Dropped, Snapshot } from '../definition/snapshot.js';
import { isObject } from '../definition/text.js';
import type { AgentState } from '../runtime/agent.js';
import { wake } from '../runtime/home.js';
import type { MigrationOptions } from '../runtime/options.js';
import { Phase, refuseIfBusy } from '../runtime/phase.js';
import type { Edition } from './edition.js';
import { remember } from './memory.js';
import { fromPlainData } from './plain-data.js';
import { recall } from './recall.js';
import { seal, unseal } from './seal.js';
import { hookContextOf, packState, unpackState, type World } from './states.js';

export function worldOf(agent: AgentState, context: unknown, isMember?: World['isMember']): World {
  return { references: agent.home().program.settings.references, context, isMember };
}

/** Calls `action`, in which a `save` hook that halted or ticked the agent would leave a copy of a run that is over. */
export function whileSaving<T>(agent: AgentState, action: () => T): T {
  wake(agent);
  const { phase } = agent;
  agent.phase = Phase.Saving;
  try {
    return action();
  } finally {
    agent.phase = phase;
  }
}

/** What a snapshot holds of one agent. It adds the trees that it refers to to `editions`. */
export function memoryOf(agent: AgentState, world: World, editions: Map<Edition, number>): AgentMemory {
  refuseIfBusy(agent.phase, 'snapshot');
  const started = agent.phase !== Phase.Unstarted;
  return whileSaving(agent, () =>
    remember(agent, started, {
      editions,
      isLive: false,
      state: (state, hooks, site) => packState(state, hooks, hooks?.save && hookContextOf(site, world, agent), world),
    }),
  );
}

export function save(agent: AgentState, context: unknown): Snapshot {
  const editions = new Map<Edition, number>();
  return seal(memoryOf(agent, worldOf(agent, context), editions), editions);
}

/** Fills a new agent. Returns the state that found no node, for `onDrop` to be given once nothing can fail any more. */
export function fill(
  agent: AgentState,
  memory: AgentMemory,
  editions: readonly Edition[],
  context: unknown,
  { migrate = false, onDrop }: MigrationOptions<never>,
): Dropped[] {
  const world = worldOf(agent, context);
  const drops: Dropped[] = [];
  recall(agent, memory, {
    editions,
    migrates: migrate,
    doomed: undefined,
    state(saved, hooks, site) {
      // What a dropped state referred to may well have gone too.
      if (!site)
        return fromPlainData(saved, (id) => (onDrop && world.references ? world.references.find(id, context) : id));
      const state = unpackState(saved, hooks, hooks?.load && hookContextOf(site, world, agent), world);
      if (hooks?.load) agent.watch(state, site, context);
      return state;
    },
    drop(dropped, needsStop) {
      if (needsStop && !onDrop) {
        const trouble = `this ${dropped.type} was under way and is no longer in the tree, so it cannot be stopped`;
        throw new SnapshotError(`${trouble}; give onDrop, and clean up there`, dropped.path);
      }
      drops.push(dropped);
    },
  });
  return drops;
}

export function load(agent: AgentState, snapshot: unknown, context: unknown, options: MigrationOptions<never>): void {
  const editions = unseal(snapshot, agent.home().program.plan);
  if (isObject(snapshot) && snapshot.members)
    throw new SnapshotError("this is a crowd's snapshot; give it to createCrowd");
  for (const dropped of fill(agent, snapshot as AgentMemory, editions, context, options))
    options.onDrop?.(dropped, context as never);
}
