import type { Status } from '../definition/status.js';
import { haltThreads, raise } from '../graph/halting.js';
import type { Action } from '../graph/state.js';
import { call, later, range, type Step, set } from '../graph/step.js';
import { enter, haltBranch, type Rule, rest } from '../graph/toolkit.js';

// A child that has finished has nothing running, so its thread's slot is free to hold the result.
const SUCCEEDED = -1;
const FAILED = -2;

function statusOf(mark: number): Status {
  return mark === SUCCEEDED ? 'success' : mark === FAILED ? 'failure' : 'running';
}

function byCount(first: number, end: number, needed: number): Action<Status> {
  const spare = end - first - needed;
  return (_now, _context, { slots }) => {
    let successes = 0;
    let failures = 0;
    for (let slot = first; slot < end; slot++) {
      if (slots[slot] === SUCCEEDED) successes++;
      else if (slots[slot] === FAILED) failures++;
    }
    return successes >= needed ? 'success' : failures > spare ? 'failure' : 'running';
  };
}

function byLast(first: number, end: number): Action<Status> {
  return (_now, _context, { slots }) => {
    for (let slot = end - 1; slot >= first; slot--) if (slots[slot] !== SUCCEEDED) return statusOf(slots[slot]);
    return 'success';
  };
}

export const parallel =
  (isReactive: boolean): Rule =>
  (site, exits) => {
    const { plan, node, children, id } = site;
    const first = plan.slots.length;
    const threads = children.map((child) => plan.addThread(child));
    const end = plan.slots.length;
    site.onHalt = (now, context, agent) => raise(haltThreads(threads, id, now, context, agent));
    const ending = (exit: Step): Step => children.reduceRight((next, child) => haltBranch(child, site, next), exit);

    const needed = node.successes as number | undefined;
    const decide = call(
      node.verdict ? byLast(first, end) : byCount(first, end, needed ?? children.length),
      {
        success: ending(exits.success),
        failure: ending(exits.failure),
        running: rest(
          site,
          exits.running,
          later(() => tickChildren),
        ),
      },
      0,
    );
    const tickChildren: Step = children.reduceRight((next, child) => {
      const { slot } = child.thread;
      const success = set(slot, SUCCEEDED, next);
      const failure = set(slot, FAILED, next);
      const tickChild = enter(child, { success, failure, running: next }, needed ? failure : success);
      return isReactive ? tickChild : range(slot, FAILED, 0, next, tickChild);
    }, decide);
    if (isReactive) return tickChildren;

    plan.fields.push({
      site,
      key: 'results',
      save: ({ slots }) => slots.slice(first, end).map(statusOf),
      load: ({ slots }, saved) =>
        Array.isArray(saved) &&
        saved.length === children.length &&
        saved.every((status, index) => {
          if (slots[first + index] > 0) return status === 'running';
          slots[first + index] = status === 'success' ? SUCCEEDED : FAILED;
          return status === statusOf(slots[first + index]);
        }),
    });
    return threads.reduceRight((next, { slot }) => set(slot, 0, next), tickChildren);
  };
