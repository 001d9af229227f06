import { NODE_TABLE } from '../definition/node-table.js';
import { resumeWithin } from '../graph/resume.js';
import type { Site } from '../graph/site.js';
import type { Action } from '../graph/state.js';
import { range, type Step, set, test } from '../graph/step.js';
import { begin, haltBranch, type Rule } from '../graph/toolkit.js';

function followsItsChild({ node }: Site): boolean {
  return node.type === 'subtree' || NODE_TABLE[node.type].children === 'one';
}

/** The slots that must all be on for the site to be enabled. A decorator is disabled along with its child. */
export function switchSlotsOf(site: Site): number[] {
  const slots: number[] = [];
  // The top of a chain of decorators asks for all of it, so those further down need only ask for themselves.
  const asksForChain = !(site.parent && followsItsChild(site.parent));
  for (let link = site; site.plan.switches.size; link = link.children[0]) {
    if (link.switchSlot !== undefined) slots.push(link.switchSlot);
    if (!asksForChain || !followsItsChild(link)) break;
  }
  return slots;
}

export function allOn(switchSlots: readonly number[], slots: readonly number[]): boolean {
  for (let i = 0; i < switchSlots.length; i++) if (!slots[switchSlots[i]]) return false;
  return true;
}

export function whenEnabled(switchSlots: readonly number[], enabled: Step, disabled: Step): Step {
  return switchSlots.reduce((next, slot) => range(slot, 1, 2, next, disabled), enabled);
}

/** Puts the site's switches, if it has any, in front of its `start` and its `resume`. */
export function gated(site: Site, start: Step): Step {
  const slots = switchSlotsOf(site);
  if (!slots.length) return start;
  const halt = haltBranch(site, site.parent, site.whenDisabled);
  site.resume = whenEnabled(slots, site.resume ?? resumeWithin(site), halt);
  return whenEnabled(slots, start, site.whenDisabled);
}

/** `enabler` and `disabler`. `onSuccess` is what the child's success sets the target's switch to. */
export const switching =
  (onSuccess: 0 | 1): Rule =>
  (site, exits) => {
    const { low, high } = site.targets;
    const switchTo = (value: number): Step => {
      if (high === low + 1) return range(low, value, value + 1, exits.failure, set(low, value, exits.success));
      const setAll: Action = (_now, _context, { slots }) => {
        let isChange = false;
        for (let slot = low; slot < high; slot++) {
          isChange ||= slots[slot] !== value;
          slots[slot] = value;
        }
        return isChange;
      };
      return test(setAll, exits.success, exits.failure);
    };
    return begin(site.children[0], { ...exits, success: switchTo(onSuccess), failure: switchTo(1 - onSuccess) });
  };
