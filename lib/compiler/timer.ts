import { SPAN } from '../definition/value-rule.js';
import { runUser } from './calls.js';
import { deadlineOf } from './deadline.js';
import { timeSlot } from './fields.js';
import { BadResult } from './halting.js';
import type { Length } from './options.js';
import type { PlacedSite } from './site.js';
import { type Acting, DRAW_RANGE, type NodeContext, type State, type UserAction } from './state.js';
import { run, type Step, test } from './step.js';

function startFixed(slot: number, length: Exclude<Length, UserAction>, now: number, agent: State): void {
  if (typeof length === 'number') agent.slots[slot] = deadlineOf(now, length);
  else agent.slots[slot] = deadlineOf(now, length[0] + (length[1] - length[0]) * (agent.draw() / DRAW_RANGE));
}

/** Stores the moment at which a duration that begins now is over. */
export function startTimer(slot: number, duration: Length, now: number, context: NodeContext, agent: Acting): void {
  if (typeof duration !== 'function') {
    startFixed(slot, duration, now, agent);
    return;
  }
  const length = duration(now, context, agent);
  if (typeof length !== 'number' || !(length >= 0))
    throw new BadResult('the duration', SPAN.expects, length, RangeError);
  agent.slots[slot] = deadlineOf(now, length);
}

export interface Timer {
  start(next: Step): Step;
  /** Starts it from inside another action. */
  readonly startNow: UserAction;
  ifOver(yes: Step, no: Step): Step;
}

/** A saved timer. Until it is first started, it is over. One that is `lasting` outlives its node's run. */
export function timerOf(site: PlacedSite, length: Length, lasting?: boolean): Timer {
  // Reading a frozen array boxes its numbers; a plain copy does not.
  const duration: Length = typeof length === 'object' ? [length[0], length[1]] : length;
  const slot = timeSlot(site, 'until', lasting);
  const startNow: UserAction = (now, context, agent) => startTimer(slot, duration, now, context, agent);
  return {
    startNow,
    start: (next) =>
      typeof duration === 'function'
        ? runUser(site, startNow, next)
        : run((now, _context, agent) => startFixed(slot, duration, now, agent), next),
    ifOver: (yes, no) => test((now, _context, { slots }) => now >= slots[slot], yes, no),
  };
}
