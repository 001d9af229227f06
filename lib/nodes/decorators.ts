import { leavesParent } from '../definition/node.js';
import type { Result } from '../definition/status.js';
import { countSlot, isWhole } from '../graph/plan.js';
import type { Action } from '../graph/state.js';
import { jump, set, test } from '../graph/step.js';
import { begin, enter, haltBranch, type Rule, rest, testUser } from '../graph/toolkit.js';

export const inverter: Rule = ({ children: [child] }, exits) =>
  begin(child, {
    success: exits.failure,
    failure: exits.success,
    running: leavesParent(child.node) ? exits.success : exits.running,
  });

export const always =
  (result: Result): Rule =>
  (site, exits) =>
    begin(site.children[0], { ...exits, success: exits[result], failure: exits[result] });

/** `repeat` and `retry`: runs the child again, on the next tick, for as long as it ends with `again`. */
export const repeating =
  (again: Result, limitOption: string): Rule =>
  (site, exits) => {
    const [child] = site.children;
    const limit = site.node[limitOption] as number;
    const pause = rest(site, exits.running, child.start);
    if (limit === Infinity) {
      // It has nothing to count, but its saves must fit the same tree with a limit, and the other way round.
      site.plan.fields.push({ site, key: 'count', save: () => 0, load: (_agent, saved) => isWhole(saved, Infinity) });
      return begin(child, { ...exits, [again]: pause });
    }
    const count = countSlot(site, 'count', Infinity);
    const counted = test((_now, _context, { slots }) => ++slots[count] >= limit, exits[again], pause);
    const first = set(count, 0, begin(child, { ...exits, [again]: counted }));
    return limit ? first : exits[again];
  };

export const guard: Rule = (site, exits) => {
  const refuse = haltBranch(site, site, exits.failure);
  site.resume = testUser(site, site.node.fn as Action, enter(site.children[0], exits), refuse);
  return site.resume;
};

export const once: Rule = (site, exits) => {
  const result = countSlot(site, 'result', 2, true);
  const child = begin(site.children[0], {
    success: set(result, 1, exits.success),
    failure: set(result, 2, exits.failure),
    running: exits.running,
  });
  return jump(result, 1, [exits.success, exits.failure], child);
};
