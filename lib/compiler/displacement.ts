import { valuesOf } from './descriptor.js';
import { haltThread, raise } from './halting.js';
import type { Layout } from './plan.js';
import { type Contest, draftOf, type PlacedSite, type Site } from './site.js';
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

/** Halts the branches that reactive nodes above the site had running, in this thread and in those around it. */
export function displace(site: PlacedSite, next: Step): Step {
  const { thread } = site;
  const lastCheck = site.contest ? site.plan.shared(lastChecks)[site.id] : 0;
  const isSpared = ({ needsCheck, child }: Contest): boolean => needsCheck && child.id > lastCheck;
  let first: Contest | undefined;
  let sparesAny = false;
  for (let contest = site.contest; contest && !(first && sparesAny); contest = contest.outer) {
    if (isSpared(contest)) sparesAny = true;
    else first ??= contest;
  }
  draftOf(site).hasDisplaced = !sparesAny;
  if (!first) return next;

  const haltRivals: EndingAction = (now, context, agent) => {
    for (let contest: Contest | undefined = first; contest; contest = contest.outer) {
      const { parent, child } = contest;
      const at = read(agent, parent.thread.slot);
      if (parent.contains(at) && !child.contains(at) && !isSpared(contest))
        raise(haltThread(parent.thread, site.id, now, context, agent));
    }
  };
  const halt = acting(haltRivals, site.id, next);
  const { top } = first;
  return top.thread === thread && !top.contest ? range(thread.slot, top.id, top.end, halt, next) : halt;
}
