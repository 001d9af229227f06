import { valuesOf } from './descriptor.js';
import { type Frame, frameAround } from './frames.js';
import { haltThread, raise } from './halting.js';
import type { Layout } from './plan.js';
import { type Contest, type PlacedSite, type Site, wiringOf } from './site.js';
import { type EndingAction, read } from './state.js';
import { acting, range, type Step } from './step.js';

/** For a child that is ticked while another child of `parent` may be running. */
export function contestIn(parent: PlacedSite, child: Site, needsCheck = false): Contest {
  const outer = parent.contest;
  return { parent, child, needsCheck, top: outer?.top.thread === parent.thread ? outer.top : parent, outer };
}

export function isActivity({ kind, node }: Site): boolean {
  return kind.isActivity?.(valuesOf(node, kind.options)) ?? false;
}

/** By id: the id of the last check before each site in tree order, or its own if it is switchable. */
function lastChecks({ sites, switches }: Layout): Int32Array {
  const checks = new Int32Array(sites.length + 1);
  let last = 0;
  for (const site of sites) {
    if (switches.bySite.has(site)) last = site.id;
    checks[site.id] = last;
    if (!site.kind.isPassive) last = site.id;
  }
  return checks;
}

function isSpared({ needsCheck, child }: Contest, lastCheck: number): boolean {
  return needsCheck && child.id > lastCheck;
}

/** The action that halts the branches that reactive nodes above had running, in all threads and trees around the site. */
export function haltingRivals(site: PlacedSite, lastCheck: number): EndingAction | undefined {
  let first = site.contest;
  while (first && isSpared(first, lastCheck)) first = first.outer;
  const beyond = site.plan.host?.displace;
  const haltOwn: EndingAction = (now, context, agent) => {
    for (let contest = first; contest; contest = contest.outer) {
      const { parent, child } = contest;
      const at = read(agent, parent.thread.slot);
      if (parent.contains(at) && !child.contains(at) && !isSpared(contest, lastCheck))
        raise(haltThread(parent.thread, site.id, now, context, agent));
    }
  };
  if (!beyond) return first && haltOwn;
  return (now, context, agent) => {
    haltOwn(now, context, agent);
    const frame = frameAround(agent) as Frame;
    frame.swap(agent);
    try {
      beyond(now, context, agent);
    } finally {
      frame.swap(agent);
    }
  };
}

/** Halts the site's rivals, as an activity does before it starts. */
export function displace(site: PlacedSite, next: Step): Step {
  const { thread, plan } = site;
  const lastCheck = site.contest ? plan.shared(lastChecks)[site.id] : 0;
  let spared = site.contest;
  while (spared && !isSpared(spared, lastCheck)) spared = spared.outer;
  wiringOf(site).hasDisplaced = !spared;
  const haltRivals = haltingRivals(site, lastCheck);
  if (!haltRivals) return next;
  const halt = acting(haltRivals, site.id, next);
  const top = site.contest?.top;
  const areAllHere = top?.thread === thread && !top.contest && !plan.host?.displace;
  return areAllHere ? range(thread.slot, top.id, top.end, halt, next) : halt;
}
