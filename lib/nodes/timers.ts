import type { Duration } from '../definition/callbacks.js';
import { SPAN } from '../definition/value-rule.js';
import { deadlineOf } from '../graph/deadline.js';
import { BadResult } from '../graph/halting.js';
import { resumeWithin } from '../graph/resume.js';
import { runContextOf } from '../graph/run-context.js';
import type { Site } from '../graph/site.js';
import { type Action, DRAW_RANGE, type State } from '../graph/state.js';
import { run, type Step, test } from '../graph/step.js';
import { begin, haltBranch, polling, type Rule, runUser } from '../graph/toolkit.js';

/** Stores the moment at which a duration that begins now is over. */
export function startTimer(slot: number, duration: Duration, now: number, context: unknown, agent: State): void {
  if (typeof duration === 'object') {
    agent.slots[slot] = deadlineOf(now, duration[0] + (duration[1] - duration[0]) * (agent.draw() / DRAW_RANGE));
    return;
  }
  const length = typeof duration === 'number' ? duration : duration(now, context, agent);
  if (typeof length !== 'number' || !(length >= 0))
    throw new BadResult('the duration', SPAN.expects, length, RangeError);
  agent.slots[slot] = deadlineOf(now, length);
}

interface Timer {
  readonly action: Action;
  start(next: Step): Step;
  ifOver(yes: Step, no: Step): Step;
}

/** A saved timer for the node's `duration`. Until it is first started, it is over. */
function timerOf(site: Site, lasting?: boolean): Timer {
  const { plan, node } = site;
  // Reading a frozen array boxes its numbers; a plain copy does not.
  const duration = (Array.isArray(node.duration) ? [node.duration[0], node.duration[1]] : node.duration) as Duration;
  const slot = plan.reserve(1, -Infinity);
  plan.timers.push(slot);
  plan.fields.push({
    site,
    key: 'until',
    lasting,
    save: ({ slots }) => (slots[slot] === Infinity ? 'Infinity' : slots[slot] === -Infinity ? undefined : slots[slot]),
    load({ slots }, saved) {
      if (saved !== 'Infinity' && !Number.isFinite(saved)) return false;
      slots[slot] = Number(saved);
      return true;
    },
  });
  const action: Action = (now, context, agent) => startTimer(slot, duration, now, context, agent);
  return {
    action,
    start: (next) => (typeof duration === 'function' ? runUser(site, action, next) : run(action, next)),
    ifOver: (yes, no) => test((now, _context, { slots }) => now >= slots[slot], yes, no),
  };
}

export const wait: Rule = (site, exits) => {
  const timer = timerOf(site);
  return timer.start(polling(site, exits, (to) => timer.ifOver(to.success, to.running)));
};

export const timeout: Rule = (site, exits) => {
  const timer = timerOf(site);
  site.resume = timer.ifOver(haltBranch(site, site, exits.failure), resumeWithin(site));
  return timer.start(begin(site.children[0], exits));
};

export const cooldown: Rule = (site, exits) => {
  const timer = timerOf(site, true);
  const [child] = site.children;
  if (site.node.after !== 'exit')
    return timer.ifOver(begin(child, { ...exits, success: timer.start(exits.success) }), exits.failure);

  const runContext = runContextOf(site);
  const startTimer = runContext.ending(timer.action);
  const letGo = runContext.ending(() => {});
  site.onHalt = (now, context, agent, fromChild) => (fromChild ? startTimer : letGo)(now, context, agent);
  const ended = (exit: Step): Step => timer.start(site.mapper ? run(letGo, exit) : exit);
  const first = begin(child, { ...exits, success: ended(exits.success), failure: ended(exits.failure) });
  return timer.ifOver(runContext.keep(first), exits.failure);
};
