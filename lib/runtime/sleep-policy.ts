import { foresee } from '../engine/foresee.js';
import type { AgentState } from './agent.js';
import { Phase } from './phase.js';

/** While nobody sleeps, the crowd asks whether a member could only once in this many ticks. */
const TICKS_PER_PROBE = 509;
/** It begins to let them when this many more have said yes than no, with each no counted twice. */
const CONVINCED = 4;
/** It stops when less than a third have been asleep for this many calls, as looking for sleepers slows the rest. */
const POOR_CALLS = 32;
/** Falling asleep and waking take about as long as this many ticks of one who waits. */
const SHORTEST_SLEEP = 12;
/** Where members keep turning out to be busy, up to this many of them are not asked. */
const MAX_UNASKED = 255;
/** That is counted for each running node, in a table of this size. */
const STATES = 64;

const probed = new Float64Array(1);

/** If it returns true, `into[index]` is the time to wake at, and otherwise infinity. */
function wouldSleepLong(agent: AgentState, into: Float64Array, index: number): boolean {
  const { program, arrears } = agent.home();
  if (agent.phase !== Phase.Idle || arrears !== undefined) return false;
  foresee(program.entry, agent, into, index);
  if (into[index] > agent.time + SHORTEST_SLEEP * agent.elapsed) return true;
  into[index] = Infinity;
  return false;
}

/** Decides when sleep is worth its cost. Nothing but a crowd's speed depends on it. */
export class SleepPolicy {
  /** By state: how many more members go unasked, and how many will after the next that is busy. */
  #unasked = new Int32Array(0);
  #untilProbe = 0;
  #yeses = 0;
  #poorCalls = 0;
  #restingCalls = 0;

  /** So that a crowd that is rolled back on every frame does not fall asleep for nothing in between. */
  rest(): void {
    this.#restingCalls = POOR_CALLS;
  }

  /** After each call in which nobody was let sleep. */
  shouldBegin(agents: readonly (AgentState | undefined)[]): boolean {
    if (this.#restingCalls > 0 && this.#restingCalls--) return false;
    let seat = this.#untilProbe;
    for (; seat < agents.length && this.#yeses < CONVINCED; seat += TICKS_PER_PROBE) {
      const agent = agents[seat];
      const couldSleep = agent && Object.isExtensible(agent) && wouldSleepLong(agent, probed, 0);
      this.#yeses = couldSleep ? this.#yeses + 1 : Math.max(0, this.#yeses - 2);
    }
    this.#untilProbe = Math.max(0, seat - agents.length);
    if (this.#yeses < CONVINCED) return false;
    this.#unasked = new Int32Array(2 * STATES);
    this.#yeses = this.#poorCalls = 0;
    return true;
  }

  /** After each other call. */
  shouldGoOn(sleepers: number, size: number): boolean {
    this.#poorCalls = 3 * sleepers < size ? this.#poorCalls + 1 : 0;
    return this.#poorCalls < POOR_CALLS;
  }

  /** After a member's tick. If so, it has put the time to wake at in `times[seat]`. */
  shouldSleep(agent: AgentState, times: Float64Array, seat: number): boolean {
    const unasked = this.#unasked;
    const state = 2 * (agent.at & (STATES - 1));
    if (unasked[state]-- > 0) return false;
    const should = wouldSleepLong(agent, times, seat);
    unasked[state] = should ? 0 : unasked[state + 1];
    unasked[state + 1] = should ? 0 : Math.min(2 * unasked[state] + 1, MAX_UNASKED);
    return should;
  }
}
