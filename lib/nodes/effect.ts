import {
  defineNode,
  displace,
  isActivity,
  type Layout,
  namedFunction,
  runEffect,
  type Site,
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
    const step = runEffect(site, fn, exits.success);
    return site.plan.shared(preludesOf).has(site) ? displace(site, step) : step;
  },
});
