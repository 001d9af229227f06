import type { Hooks } from '../definition/hooks.js';
import { fromPlainData, toPlainData } from '../definition/plain-data.js';
import type { Outcome } from '../definition/status.js';
import { runContextOf } from '../graph/run-context.js';
import type { Site } from '../graph/site.js';
import { type Action, VACANT } from '../graph/state.js';
import type { Exits, Step } from '../graph/step.js';
import { begin, callUser, displace, polling, type Rule, runEnding, runUser } from '../graph/toolkit.js';

function atOnce(saved: unknown): unknown {
  if (!(saved instanceof Promise)) return saved;
  // The error below speaks for it.
  saved.catch(() => {});
  throw new TypeError('save returned a promise, and a snapshot cannot wait for one');
}

/** Wraps `body` in a start and exactly one stop. `body` gets its exits and the entry of `held` with the run's state. */
function activity(site: Site, exits: Exits, body: (exits: Exits, entry: number) => Step): Step {
  const { owner, start, stop, save, load } = site.node.hooks as Hooks;
  const entry = site.plan.hold();
  site.plan.fields.push({
    site,
    key: 'state',
    save: ({ held }) => toPlainData(save ? atOnce(save.call(owner, held[entry])) : held[entry]),
    load(agent, saved) {
      const state = fromPlainData(saved);
      agent.held[entry] = load ? load.call(owner, state) : state;
      agent.watch(agent.held[entry], site, undefined);
      return true;
    },
  });

  const startRun: Action = (now, context, agent) => {
    const state = start?.call(owner, now, context, agent);
    agent.held[entry] = state;
    return state;
  };
  const runContext = runContextOf(site);
  const stopRun = (outcome: Outcome): Action =>
    runContext.ending((now, context, agent) => {
      const state = agent.held[entry];
      if (state === VACANT) return undefined;
      agent.held[entry] = VACANT;
      return stop?.call(owner, now, context, state, outcome, agent);
    });
  site.onHalt = stopRun('aborted');
  const stopping: Exits = {
    success: runEnding(site, stopRun('success'), exits.success),
    failure: runEnding(site, stopRun('failure'), exits.failure),
    running: exits.running,
  };
  return runContext.keep(displace(site, runUser(site, startRun, body(stopping, entry))));
}

export const task: Rule = (site, exits) =>
  activity(site, exits, (stopping, entry) => {
    const { owner, update } = site.node.hooks as Hooks;
    const updateRun: Action = (now, context, agent) => update.call(owner, now, context, agent.held[entry], agent);
    return polling(site, stopping, (to) => callUser(site, updateRun, to));
  });

export const scope: Rule = (site, exits) => activity(site, exits, (stopping) => begin(site.children[0], stopping));
