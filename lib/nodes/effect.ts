import {
  BadResult,
  defineNode,
  displace,
  isActivity,
  type Layout,
  namedFunction,
  runUser,
  type Site,
  type UserAction,
} from '../compiler/toolkit.js';

/** Whether ticking the site is sure to begin an activity or a `wait` before anything else. */
function opensWithWork(top: Site, { switches }: Layout): boolean {
  for (let site = top; site && !switches.bySite.has(site); site = site.children[0]) {
    if (site.kind.isWait || isActivity(site)) return true;
    if (!site.kind.isPassive) break;
  }
  return false;
}

/** The effects of sequences whose next sibling, other effects aside, opens with work. */
function preludesOf(plan: Layout): Set<Site> {
  const preludes = new Set<Site>();
  for (const { node, children } of plan.sites) {
    if (node.type !== 'sequence') continue;
    let waiting: Site[] = [];
    for (const child of children) {
      if (child.node.type === 'effect') waiting.push(child);
      else if (waiting.length) {
        if (opensWithWork(child, plan)) for (const prelude of waiting) preludes.add(prelude);
        waiting = [];
      }
    }
  }
  return preludes;
}

export const effect = defineNode({
  children: 'none',
  args: namedFunction('anything'),
  isPassive: true,
  rule(site, exits, { fn }) {
    const act: UserAction = (now, context, agent) => {
      const result = fn(now, context, agent);
      // A factory that was never called would otherwise succeed, and do nothing.
      if (typeof result === 'function') throw new BadResult('the result', 'nothing, or a value to ignore', result);
      return result;
    };
    const step = runUser(site, act, exits.success);
    return site.contest && site.plan.shared(preludesOf).has(site) ? displace(site, step) : step;
  },
});
