import type { Hooks } from '../definition/hooks.js';
import { fromPlainData, toPlainData } from '../definition/plain-data.js';
import type { Outcome } from '../definition/status.js';
import { runContextOf } from '../graph/run-context.js';
import type { Site } from '../graph/site.js';
import { type Action, VACANT } from '../graph/state.js';
import type { Exits, Step } from '../graph/step.js';
import { begin, callUser, displace, polling, type Rule, runEnding, runUser } from '../graph/toolkit.js';

/** Wraps `body` in a start and exactly one stop. `body` gets its exits and the entry of `held` with the run's state. */
function activity(site: Site, exits: Exits, body: (exits: Exits, entry: number) => Step): Step {
  const { owner, start, stop, save, load } = site.node.hooks as Hooks;
  const entry = site.plan.hold();
  site.plan.fields.push({
    site,
    key: 'state',
    save: ({ held }) => toPlainData(save ? save.call(owner, held[entry]) : held[entry]),
    load({ held }, saved) {
      const state = fromPlainData(saved);
      held[entry] = load ? load.call(owner, state) : state;
      return true;
    },
  });

  const startRun: Action = (now, context, agent) => {
    agent.held[entry] = start?.call(owner, now, context, agent);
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
