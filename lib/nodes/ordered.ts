import { leavesParent } from '../definition/node.js';
import type { Result } from '../definition/status.js';
import { countSlot, isWhole } from '../graph/plan.js';
import type { Site } from '../graph/site.js';
import { type Action, DRAW_RANGE } from '../graph/state.js';
import { type Exits, jump, later, run, type Step, set, test } from '../graph/step.js';
import { begin, type Rule } from '../graph/toolkit.js';
import { findPreludes } from './checks.js';

/** Where a child's results lead, given the step that moves on to the next child and the composite's own exits. */
export type Routing = (moveOn: Step, done: Exits) => Readonly<Record<Result | 'disabled', Step>>;

/** Makes a composite go round and round: returns the step after each child, given the one that ticks the next. */
export type Looping = (tickNext: Step, done: Exits) => Step;

function keepsPlace({ node }: Site): boolean {
  return node.keepPlace === true || node.runsParent === false;
}

/** A place is a child's position in the run's order, from 1. It is 0 once a run has ended, and survives a halt. */
function placeSlot(site: Site): number {
  return countSlot(site, 'place', site.children.length, keepsPlace(site));
}

function forgetting(place: number, exits: Exits): Exits {
  return { ...exits, success: set(place, 0, exits.success), failure: set(place, 0, exits.failure) };
}

function beginChild(child: Site, routing: Routing, moveOn: Step, done: Exits): Step {
  const { success, failure, disabled } = routing(moveOn, done);
  return begin(child, { success, failure, running: leavesParent(child.node) ? done.success : done.running }, disabled);
}

/** Children in their written order, once: each leads straight to the next. */
function chain(site: Site, exits: Exits, routing: Routing, last: Result): Step {
  const { children } = site;
  if (!keepsPlace(site)) {
    return children.reduceRight((next, child) => beginChild(child, routing, next, exits), exits[last]);
  }
  const place = placeSlot(site);
  const done = forgetting(place, exits);
  const first = children.reduceRight(
    (next, child, index) => set(place, index + 1, beginChild(child, routing, next, done)),
    done[last],
  );
  const starts = children.map((child) => child.start);
  return jump(place, 1, starts, first);
}

/** Reserves a saved order of the children. Returns its first slot and the action that shuffles it. */
function shuffledOrder(site: Site, place: number): [number, Action] {
  const { plan, children } = site;
  const { length } = children;
  const order = plan.slots.length;
  for (let index = 0; index < length; index++) plan.reserve(1, index);
  plan.fields.push({
    site,
    key: 'order',
    lasting: keepsPlace(site),
    save: ({ slots }) => (slots[place] ? slots.slice(order, order + length) : undefined),
    load: ({ slots }, saved) =>
      Array.isArray(saved) &&
      saved.length === length &&
      new Set(saved).size === length &&
      saved.every((child, index) => {
        if (isWhole(child, length - 1)) slots[order + index] = child;
        return slots[order + index] === child;
      }),
  });
  // Fisher-Yates from the inside out, which does not depend on the previous order.
  const shuffle: Action = (_now, _context, agent) => {
    const { slots } = agent;
    for (let index = 0; index < length; index++) {
      const other = index && Math.floor((agent.draw() / DRAW_RANGE) * (index + 1));
      slots[order + index] = slots[order + other];
      slots[order + other] = index;
    }
  };
  return [order, shuffle];
}

/** Children by a stored place, as shuffling and looping need. */
export function byPlace(site: Site, exits: Exits, routing: Routing, ending: Result | Looping): Step {
  const { children, plan } = site;
  const { length } = children;
  const place = placeSlot(site);
  const done = forgetting(place, exits);
  const moveOn = later(() => advance);
  const starts = children.map((child) => beginChild(child, routing, moveOn, done));

  let tickNext = jump(place, 1, starts, starts[0]);
  let fresh = set(place, 1, tickNext);
  if (site.node.shuffle) {
    const [order, shuffle] = shuffledOrder(site, place);
    const picked = plan.reserve();
    const pick: Action = (_now, _context, { slots }) => {
      slots[picked] = slots[order + (slots[place] | 0) - 1];
    };
    tickNext = run(pick, jump(picked, 0, starts, starts[0]));
    fresh = run(shuffle, set(place, 1, tickNext));
  }

  const wrapAround: Action = (_now, _context, { slots }) => {
    if (++slots[place] > length) slots[place] = 1;
  };
  const advance: Step =
    typeof ending === 'function'
      ? run(wrapAround, ending(tickNext, done))
      : test((_now, _context, { slots }) => ++slots[place] <= length, tickNext, done[ending]);
  return keepsPlace(site) ? jump(place, 0, [fresh], tickNext) : fresh;
}

function ordered(last: Result, routing: Routing): Rule {
  return (site, exits) => (site.node.shuffle && site.children.length ? byPlace : chain)(site, exits, routing, last);
}

export const whileSucceeding: Routing = (moveOn, done) => ({
  success: moveOn,
  failure: done.failure,
  disabled: moveOn,
});

export const whileFailing: Routing = (moveOn, done) => ({ success: done.success, failure: moveOn, disabled: moveOn });

export const sequence: Rule = (site, exits) => {
  findPreludes(site);
  return ordered('success', whileSucceeding)(site, exits);
};

export const selector: Rule = ordered('failure', whileFailing);
