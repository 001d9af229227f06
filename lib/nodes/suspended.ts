import type { AsyncAction, Coroutine, Duration } from '../definition/callbacks.js';
import type { Result, Status } from '../definition/status.js';
import { isObject } from '../definition/text.js';
import { accepts, DURATION } from '../definition/value-rule.js';
import { BadResult } from '../graph/halting.js';
import type { Site } from '../graph/site.js';
import { type Action, type State, VACANT } from '../graph/state.js';
import { type Exits, later, type Step, test } from '../graph/step.js';
import { callUser, displace, type Rule, rest, runUser } from '../graph/toolkit.js';
import { startTimer } from './timers.js';

/** A leaf whose run lives in a promise or a generator, which no snapshot can hold. */
interface Suspension<TRun> {
  start: Action<TRun>;
  poll(run: TRun, now: number, agent: State): Status;
  abort(run: TRun): void;
}

function suspended<TRun>(site: Site, exits: Exits, { start, poll, abort }: Suspension<TRun>): Step {
  const { plan } = site;
  const entry = plan.hold();
  if (!site.node.restartOnLoad) plan.unsavable ??= site;
  site.onHalt = (_now, _context, { held }) => {
    const run = held[entry];
    held[entry] = VACANT;
    if (run !== VACANT) abort(run as TRun);
  };
  const startRun: Action = (now, context, agent) => {
    agent.held[entry] = start(now, context, agent);
  };
  const pollRun: Action = (now, _context, agent) => {
    const status = poll(agent.held[entry] as TRun, now, agent);
    if (status !== 'running') agent.held[entry] = VACANT;
    return status;
  };
  // A loaded agent is running here but holds no run, so it begins again.
  const wake = later(() => test((_now, _context, { held }) => held[entry] === VACANT, starting, polling));
  const polling: Step = callUser(site, pollRun, { ...exits, running: rest(site, exits.running, wake) });
  const starting: Step = displace(site, runUser(site, startRun, polling));
  return starting;
}

function toResult(value: unknown): Result {
  if (value === undefined || value === 'success') return 'success';
  if (value === 'failure') return value;
  throw new BadResult('the result', '"success", "failure" or nothing', value);
}

interface AsyncRun {
  readonly controller: AbortController;
  /** Returns or throws what the promise settled with. Each run has its own, so a late result reaches no other. */
  settled?: () => Result;
}

export const doAsync: Rule = (site, exits) => {
  const fn = site.node.fn as AsyncAction<unknown>;
  return suspended<AsyncRun>(site, exits, {
    start(now, context, agent) {
      const run: AsyncRun = { controller: new AbortController(), settled: undefined };
      const promise = fn(now, context, agent, run.controller.signal);
      if (typeof promise?.then !== 'function') throw new BadResult('the result', 'a promise', promise);
      Promise.resolve(promise).then(
        (value) => {
          run.settled = () => toResult(value);
        },
        (reason) => {
          run.settled = () => {
            throw reason;
          };
        },
      );
      return run;
    },
    poll: (run) => run.settled?.() ?? 'running',
    abort(run) {
      run.controller.abort();
      // A result is dropped, but not a rejection that came while the run was under way.
      run.settled?.();
    },
  });
};

interface CoroutineRun {
  readonly generator: ReturnType<Coroutine<unknown>>;
  readonly context: unknown;
}

/** A `finally` block that yields is cut short, so that the blocks around it still run; but not without end. */
const MAX_FINALLY_YIELDS = 100;

export const coroutine: Rule = (site, exits) => {
  const fn = site.node.fn as Coroutine<unknown>;
  const wakesAt = site.plan.reserve();
  site.plan.timers.push(wakesAt);
  return suspended<CoroutineRun>(site, exits, {
    start(now, context, agent) {
      const generator = fn(now, context, agent);
      if (!isObject(generator) || !generator[Symbol.iterator] || !generator.return) {
        throw new BadResult('the result', 'a generator (of a function*, not async)', generator);
      }
      agent.slots[wakesAt] = -Infinity;
      return { generator, context };
    },
    poll({ generator, context }, now, agent) {
      if (now < agent.slots[wakesAt]) return 'running';
      const { done, value } = generator.next(now);
      if (done) return toResult(value);
      if (value !== undefined) {
        if (!accepts(DURATION, value)) throw new BadResult('what is yielded', DURATION.expects, value, RangeError);
        startTimer(wakesAt, value as Duration, now, context, agent);
      }
      return 'running';
    },
    abort({ generator }) {
      let yields = 0;
      while (!generator.return().done && ++yields < MAX_FINALLY_YIELDS);
      if (yields) throw new Error('a halted coroutine cannot yield in its finally block');
    },
  });
};
