import { optionOf } from '../definition/node-table.js';
import { resumeWithin } from '../graph/resume.js';
import type { Site } from '../graph/site.js';
import type { Action } from '../graph/state.js';
import { type Exits, type Step, set, test } from '../graph/step.js';
import { type Rule, rest, runUser, testUser } from '../graph/toolkit.js';
import { byPlace, type Looping, type Routing, whileFailing, whileSucceeding } from './ordered.js';

/** The child ticks that a loop and all loops inside it may make at one go. Limits of their own would multiply. */
const SHARED_ALLOWANCE = 1_000_000;

/** `arm` gives the loop its budget whenever a tick reaches it. */
function loop(site: Site, exits: Exits, routing: Routing, arm: (next: Step) => Step, looping: Looping): Step {
  const isOutermost = site.loopAllowance < 0;
  if (isOutermost) site.loopAllowance = site.plan.reserve();
  for (const child of site.children) child.loopAllowance = site.loopAllowance;
  const armed = (next: Step): Step => (isOutermost ? set(site.loopAllowance, SHARED_ALLOWANCE, arm(next)) : arm(next));
  site.resume = armed(resumeWithin(site));
  return armed(byPlace(site, exits, routing, looping));
}

function untilLoop(routing: Routing): Rule {
  return (site, exits) => {
    const limit = optionOf<number>(site.node, 'maxPerTick');
    const made = site.plan.reserve();
    return loop(
      site,
      exits,
      routing,
      (next) => set(made, 0, next),
      (tickNext, done) => {
        const allowance = site.loopAllowance;
        // A limit above the allowance is deliberate, so such a loop spends that much less of it on each child.
        const cost = Math.min(1, SHARED_ALLOWANCE / (limit + 1));
        const mayGoOn: Action = (_now, _context, { slots }) => {
          slots[allowance] -= cost;
          return ++slots[made] < limit && slots[allowance] > 0;
        };
        return test(mayGoOn, tickNext, rest(site, done.running, tickNext));
      },
    );
  };
}

function realTimeLoop(routing: Routing): Rule {
  return (site, exits) => {
    const { clock } = site.plan;
    const budget = site.node.budget as number;
    const began = site.plan.reserve();
    const readClock: Action = (_now, _context, agent) => {
      agent.slots[began] = clock();
    };
    return loop(
      site,
      exits,
      routing,
      (next) => runUser(site, readClock, next),
      (tickNext, done) => {
        const allowance = site.loopAllowance;
        const mayGoOn: Action = (_now, _context, { slots }) =>
          --slots[allowance] > 0 && clock() - slots[began] < budget;
        return testUser(site, mayGoOn, tickNext, done.success);
      },
    );
  };
}

export const untilSuccess: Rule = untilLoop(whileFailing);

export const untilFailure: Rule = untilLoop((moveOn, done) => ({
  success: moveOn,
  failure: done.success,
  disabled: moveOn,
}));

export const timeLoop: Rule = realTimeLoop((moveOn) => ({ success: moveOn, failure: moveOn, disabled: moveOn }));

export const timeTrial: Rule = realTimeLoop(whileSucceeding);
