import type { Result } from '../definition/status.js';
import { contest, enter, haltBranch, type Rule } from '../graph/toolkit.js';

/** Ticks the children from the first, for as long as they end with `moveOn`. */
export const reactive =
  (moveOn: Result, decisive: Result): Rule =>
  (site, exits) => {
    const decide = haltBranch(site, site, exits[decisive]);
    site.resume = site.children.reduceRight((next, child, index) => {
      const isLast = index === site.children.length - 1;
      if (!isLast) contest(child, moveOn === 'success');
      return enter(child, { ...exits, [moveOn]: next, [decisive]: isLast ? exits[decisive] : decide }, next);
    }, exits[moveOn]);
    return site.resume;
  };
