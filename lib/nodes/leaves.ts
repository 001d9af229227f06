import { takesBooleans } from '../definition/node.js';
import { optionOf } from '../definition/node-table.js';
import { BadResult } from '../graph/halting.js';
import { countSlot } from '../graph/plan.js';
import type { Action } from '../graph/state.js';
import { test } from '../graph/step.js';
import { callUser, displace, polling, type Rule, runUser, testUser } from '../graph/toolkit.js';

export const action: Rule = (site, exits) =>
  polling(site, exits, (to) => {
    const step = callUser(site, site.node.fn as Action, to);
    step.takesBooleans = takesBooleans(site.node);
    return step;
  });

export const effect: Rule = (site, exits) => {
  const fn = site.node.fn as Action;
  const act: Action = (now, context, agent) => {
    const result = fn(now, context, agent);
    // A factory that was never called would otherwise succeed, and do nothing.
    if (typeof result === 'function') throw new BadResult('the result', 'nothing, or a value to ignore', result);
    return result;
  };
  const step = runUser(site, act, exits.success);
  return site.isPrelude ? displace(site, step) : step;
};

export const condition: Rule = (site, exits) => testUser(site, site.node.fn as Action, exits.success, exits.failure);

export const waitUntil: Rule = (site, exits) =>
  polling(site, exits, (to) => testUser(site, site.node.fn as Action, to.success, to.running));

export const success: Rule = (_site, exits) => exits.success;

export const failure: Rule = (_site, exits) => exits.failure;

export const running: Rule = (site, exits) => polling(site, exits, (to) => to.running);

export const counter: Rule = (site, exits) => {
  const { node, plan } = site;
  const max = node.max as number;
  const restarts = optionOf<boolean>(node, 'resetEachTick');
  const count = restarts ? plan.reserve(2) : countSlot(site, 'count', Infinity, true);
  const countedIn = count + 1;
  if (restarts && plan.tickSerial < 0) plan.tickSerial = plan.reserve();
  const { tickSerial } = plan;
  const addOne: Action<boolean> = (_now, _context, { slots }) => {
    if (restarts && slots[countedIn] !== slots[tickSerial]) {
      slots[countedIn] = slots[tickSerial];
      slots[count] = 0;
    }
    if (++slots[count] < max) return false;
    slots[count] = 0;
    return true;
  };
  return test(addOne, exits.success, exits.failure);
};
