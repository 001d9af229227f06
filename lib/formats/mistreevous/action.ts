import type { Rule } from '../../compiler/descriptor.js';
import type { Acting, UserAction } from '../../compiler/state.js';
import type { Step } from '../../compiler/step.js';
import { BadResult, callUser, ifVacant, isObject, later, liveEntry, pause, type Status, VACANT } from '../../core.js';

function statusOf(result: unknown): Status | undefined {
  if (result === 'mistreevous.succeeded') return 'success';
  if (result === 'mistreevous.failed') return 'failure';
  if (result === 'mistreevous.running' || result === undefined) return 'running';
  return result === 'success' || result === 'failure' || result === 'running' ? result : undefined;
}

/** Returns the function that says how the promise stands. Each run has its own, so a late result reaches no other. */
function awaiting(promise: unknown): () => Status {
  if (!isObject(promise) || typeof promise.then !== 'function')
    throw new BadResult('the result', 'a State, a status, a promise or nothing', promise);
  let poll = (): Status => 'running';
  Promise.resolve(promise).then(
    (value) => {
      poll = () => {
        const status = statusOf(value);
        if (status === 'success' || status === 'failure') return status;
        throw new BadResult('what the promise resolves with', 'State.SUCCEEDED or State.FAILED', value);
      };
    },
    (reason) => {
      poll = () => {
        throw reason;
      };
    },
  );
  return () => poll();
}

/** Called on every tick, as a `do` is, until it returns a promise. No file says which actions will. */
export const actionRule: Rule = (site, exits) => {
  const fn = site.node.fn as UserAction;
  const entry = liveEntry(site, 'promise');
  const beginWaiting = (promise: unknown, { held }: Acting): Status => {
    held[entry] = awaiting(promise);
    return 'running';
  };
  const callAction: UserAction = (now, context, agent) => {
    const result = fn(now, context, agent);
    return statusOf(result) ?? beginWaiting(result, agent);
  };
  const pollPromise: UserAction = (_now, _context, { held }) => {
    const status = (held[entry] as () => Status)();
    if (status !== 'running') held[entry] = VACANT;
    return status;
  };
  const goOn = later(() => ifVacant(entry, start, callUser(site, pollPromise, { ...exits, running })));
  const running: Step = pause(site, exits.running, goOn);
  const start: Step = callUser(site, callAction, { ...exits, running });
  return {
    start,
    onHalt(_now, _context, { held }) {
      held[entry] = VACANT;
    },
  };
};
