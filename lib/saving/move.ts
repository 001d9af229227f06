// `setTree`: a live agent's memory goes into a new agent of the other tree, whose state it then takes over.
import type { Fault } from '../compiler/halting.js';
import type { Site } from '../compiler/site.js';
import type { Dropped } from '../definition/snapshot.js';
import { AgentState } from '../runtime/agent.js';
import { rehome, wake } from '../runtime/home.js';
import { Phase, refuseIfBusy } from '../runtime/phase.js';
import type { Program } from '../runtime/program.js';
import { halt, report, stopLoose } from '../runtime/stopping.js';
import type { Edition } from './edition.js';
import { remember } from './memory.js';
import { recall } from './recall.js';

/** A move that has been worked out, and has changed nothing yet. */
export interface Move {
  readonly agent: AgentState;
  /** The agent as it would be. */
  readonly moved: AgentState;
  /** The sites of its old tree that must be stopped. */
  readonly doomed: ReadonlySet<Site>;
  readonly drops: readonly Dropped[];
}

export function planMove(agent: AgentState, program: Program): Move {
  refuseIfBusy(agent.phase, 'set the tree of');
  wake(agent);
  const editions = new Map<Edition, number>();
  // In a list, as a state may be `undefined`.
  const memory = remember(agent, agent.phase !== Phase.Unstarted, {
    editions,
    isLive: true,
    state: (state) => [state],
  });
  const move = { agent, moved: new AgentState(program, 0), doomed: new Set<Site>(), drops: [] as Dropped[] };
  recall(move.moved, memory, {
    editions: [...editions.keys()],
    migrates: true,
    doomed: move.doomed,
    state: (saved) => (saved as unknown[])[0],
    drop: (dropped) => move.drops.push(dropped),
  });
  return move;
}

/** Stops what cannot go on, with the old tree's hooks, and then moves the agent. Their first error is reported after that. */
export function makeMove({ agent, moved: planned, doomed }: Move, context: unknown): void {
  const { program } = planned.home();
  let moved = planned;
  let fault: Fault | undefined;
  let isHalted = false;
  if (doomed.size) {
    const { phase } = agent;
    fault = stopLoose(agent, context, doomed);
    isHalted = agent.phase < 0;
    agent.phase = phase;
    // The stops may have switched, sent or drawn.
    ({ moved } = planMove(agent, program));
  }
  const { at, slots, held, randomKey, randomCount } = moved;
  Object.assign(agent, { at, slots, held, randomKey, randomCount });
  rehome(agent, program);
  if (isHalted) halt(agent, context, undefined);
  report(agent, context, fault);
}
