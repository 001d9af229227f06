import {
  type Action,
  COUNT,
  type Conduct,
  call,
  defineNode,
  type EndingAction,
  type Exits,
  enter,
  haltBranch,
  haltThreads,
  later,
  mismatch,
  oneOf,
  type PlacedSite,
  pause,
  raise,
  range,
  type Step,
  set,
  type Traits,
} from '../compiler/toolkit.js';
import type { Status } from '../definition/status.js';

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

interface Verdict {
  readonly successes: number | undefined;
  readonly verdict?: 'last' | undefined;
}

function inParallel(site: PlacedSite, exits: Exits, { successes, verdict }: Verdict, isReactive: boolean): Conduct {
  const { plan, children, id } = site;
  const threads = children.map((child) => plan.addThread(child));
  const first = threads[0]?.slot ?? 0;
  const end = first + threads.length;
  const onHalt: EndingAction = (now, context, agent) => raise(haltThreads(threads, id, now, context, agent));
  const ending = (exit: Step): Step => children.reduceRight((next, child) => haltBranch(child, site, next), exit);

  const again = later(() => tickChildren);
  const decide = call(verdict ? byLast(first, end) : byCount(first, end, successes ?? children.length), {
    success: ending(exits.success),
    failure: ending(exits.failure),
    running: pause(site, exits.running, again),
  });
  const tickChildren: Step = children.reduceRight((next, child, index) => {
    const thread = threads[index];
    const success = set(thread.slot, SUCCEEDED, next);
    const failure = set(thread.slot, FAILED, next);
    const whenDisabled = successes ? failure : success;
    const tickChild = enter(child, { success, failure, running: next }, { thread, whenDisabled });
    return isReactive ? tickChild : range(thread.slot, FAILED, 0, next, tickChild);
  }, decide);
  if (isReactive) return { start: tickChildren, onHalt };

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
  return { start: threads.reduceRight((next, { slot }) => set(slot, 0, next), tickChildren), onHalt };
}

const PARALLEL: Traits<Verdict> = {
  isPassive: true,
  check({ successes, verdict }, report) {
    if (verdict && successes) report('give successes or verdict, not both', 'verdict');
  },
  checkChildren({ successes = 0 }, { length }, report) {
    if (successes > length)
      report(mismatch('successes', `at most the number of children (${length})`, successes), 'successes');
  },
};

export const parallel = defineNode({
  ...PARALLEL,
  children: 'any',
  options: { successes: COUNT },
  rule: (site, exits, options) => inParallel(site, exits, options, false),
});

export const reactiveParallel = defineNode({
  ...PARALLEL,
  children: 'any',
  options: { successes: COUNT, verdict: oneOf('last') },
  rule: (site, exits, options) => inParallel(site, exits, options, true),
});
