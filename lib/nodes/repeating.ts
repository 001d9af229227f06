import {
  begin,
  COUNT,
  countSlot,
  defineNode,
  type Exits,
  isWhole,
  later,
  orElse,
  type PlacedSite,
  pause,
  type Step,
  set,
  test,
} from '../compiler/toolkit.js';
import type { Result } from '../definition/status.js';

const TIMES = orElse({ ...COUNT, expects: 'a whole number, 0 or more', minimum: 0, orInfinity: true }, Infinity);

/** Runs the child again, on the next tick, for as long as it ends with `again`. */
function repeating(site: PlacedSite, exits: Exits, again: Result, limit: number): Step {
  const goOn = pause(
    site,
    exits.running,
    later(() => child),
  );
  if (limit === Infinity) {
    // It has nothing to count, but its saves must fit the same tree with a limit, and the other way round.
    site.plan.fields.push({ site, key: 'count', save: () => 0, load: (_agent, saved) => isWhole(saved, Infinity) });
  }
  const count = limit === Infinity ? -1 : countSlot(site, 'count', Infinity);
  const counted = count < 0 ? goOn : test((_now, _context, { slots }) => ++slots[count] >= limit, exits[again], goOn);
  const child: Step = begin(site.children[0], { ...exits, [again]: counted });
  return count < 0 ? child : limit ? set(count, 0, child) : exits[again];
}

export const repeat = defineNode({
  children: 'one',
  args: { times: TIMES },
  isPassive: true,
  rule: (site, exits, { times }) => repeating(site, exits, 'success', times),
});

export const retry = defineNode({
  children: 'one',
  args: { attempts: TIMES },
  isPassive: true,
  rule: (site, exits, { attempts }) => repeating(site, exits, 'failure', attempts),
});
