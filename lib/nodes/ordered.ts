import {
  type Action,
  begin,
  countSlot,
  type Descriptor,
  DRAW_RANGE,
  defineNode,
  type Exits,
  isWhole,
  jump,
  later,
  OFF,
  outlivesParent,
  type PlacedSite,
  run,
  type Site,
  type Step,
  set,
  type Traits,
  test,
} from '../compiler/toolkit.js';
import type { Result } from '../definition/status.js';
import type { ValuesOf } from '../definition/value-rule.js';
import { DETACHABLE, detaching, keepsPlace, PLACE_OPTIONS } from './detached.js';

export const ORDER_OPTIONS = { shuffle: OFF, ...PLACE_OPTIONS };

export type OrderOptions = ValuesOf<typeof ORDER_OPTIONS>;

/** What sequences, selectors and loops have in common. */
export const ORDERED: Traits<OrderOptions> = {
  ...DETACHABLE,
  variant: (options) => [options.shuffle, keepsPlace(options), DETACHABLE.outlivesParent(options)],
};

/** Where a child's results lead, given the step that moves on to the next child and the composite's own exits. */
export type Routing = (moveOn: Step, done: Exits) => Readonly<Record<Result | 'disabled', Step>>;

/** Makes a composite go round and round. */
export interface Looping {
  readonly allowance: number;
  /** Returns the step after each child, given the one that ticks the next. */
  between(tickNext: Step, done: Exits): Step;
}

/** A place is a child's position in the run's order, from 1. It is 0 once a run has ended, and survives a halt. */
function placeSlot(site: PlacedSite, options: OrderOptions): number {
  return countSlot(site, 'place', site.children.length, keepsPlace(options));
}

function forgetting(place: number, exits: Exits): Exits {
  return { ...exits, success: set(place, 0, exits.success), failure: set(place, 0, exits.failure) };
}

function beginChild(child: Site, routing: Routing, moveOn: Step, done: Exits, allowance?: number): Step {
  const { success, failure, disabled } = routing(moveOn, done);
  const running = outlivesParent(child) ? done.success : done.running;
  return begin(child, { success, failure, running }, { whenDisabled: disabled, allowance });
}

/** Children in their written order, once: each leads straight to the next. */
function chain(site: PlacedSite, exits: Exits, options: OrderOptions, routing: Routing, last: Result): Step {
  const { children } = site;
  if (!keepsPlace(options)) {
    return children.reduceRight((next, child) => beginChild(child, routing, next, exits), exits[last]);
  }
  const place = placeSlot(site, options);
  const done = forgetting(place, exits);
  const starts: Step[] = [];
  const first = children.reduceRight((next, child, index) => {
    const start = beginChild(child, routing, next, done);
    starts.push(start);
    return set(place, index + 1, start);
  }, done[last]);
  return jump(place, 1, starts.reverse(), first);
}

/** Reserves a saved order of the children. Returns its first slot and the action that shuffles it. */
function shuffledOrder(site: PlacedSite, place: number, lasting: boolean): [number, Action] {
  const { plan, children } = site;
  const { length } = children;
  const [order] = children.map((_child, index) => plan.reserve(1, index));
  plan.fields.push({
    site,
    key: 'order',
    lasting,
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
export function byPlace(
  site: PlacedSite,
  exits: Exits,
  options: OrderOptions,
  routing: Routing,
  ending: Result | Looping,
): Step {
  const { children, plan } = site;
  const { length } = children;
  const place = placeSlot(site, options);
  const done = forgetting(place, exits);
  const moveOn = later(() => advance);
  const allowance = typeof ending === 'object' ? ending.allowance : undefined;
  const starts = children.map((child) => beginChild(child, routing, moveOn, done, allowance));

  let tickNext = jump(place, 1, starts, starts[0]);
  let fresh = set(place, 1, tickNext);
  if (options.shuffle) {
    const [order, shuffle] = shuffledOrder(site, place, keepsPlace(options));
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
    typeof ending === 'object'
      ? run(wrapAround, ending.between(tickNext, done))
      : test((_now, _context, { slots }) => ++slots[place] <= length, tickNext, done[ending]);
  return keepsPlace(options) ? jump(place, 0, [fresh], tickNext) : fresh;
}

function ordered(last: Result, routing: Routing): Descriptor {
  return defineNode({
    ...ORDERED,
    children: 'any',
    options: ORDER_OPTIONS,
    isPassive: true,
    rule: (site, exits, options) =>
      detaching(site, options, () =>
        (options.shuffle && site.children.length ? byPlace : chain)(site, exits, options, routing, last),
      ),
  });
}

export const whileSucceeding: Routing = (moveOn, done) => ({
  success: moveOn,
  failure: done.failure,
  disabled: moveOn,
});

export const whileFailing: Routing = (moveOn, done) => ({ success: done.success, failure: moveOn, disabled: moveOn });

export const sequence = ordered('success', whileSucceeding);

export const selector = ordered('failure', whileFailing);
