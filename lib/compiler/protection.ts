// Which runs are protected is never stored: it follows from which nodes are running.
import type { Layout } from './plan.js';
import { draftOf, type PlacedSite, type Site } from './site.js';
import { read, type Store } from './state.js';
import { range, type Step, set, test } from './step.js';

/** By id: how many sites before that one can hold a protected run. */
function countProtectors({ sites }: Layout): Int32Array {
  const before = new Int32Array(sites.length + 2);
  for (const { id, kind } of sites) before[id + 1] = before[id] + Number(kind.mayProtect ?? false);
  return before;
}

export function mayHoldProtected(site: Site): boolean {
  const before = draftOf(site).plan.shared(countProtectors);
  return before[site.end] > before[site.id];
}

/** Whether there is a protected run at or below the site, which must be running or be the top of its thread. */
export function holdsProtected(site: Site, agent: Store): boolean {
  const { thread, plan, id } = draftOf(site);
  const at = read(agent, thread.slot);
  if (at <= 0) return false;
  const innermost = plan.sites[at - 1];
  return innermost.protector >= id || (innermost.holdsProtected?.(agent) ?? false);
}

/** The outermost plan's slot that says whether the current or last tick began with a protected run. */
export function beganProtected(plan: Layout): number {
  const slot = plan.reserve();
  plan.prologues.push((next, root) =>
    test((_now, _context, agent) => holdsProtected(root, agent), set(slot, 1, next), set(slot, 0, next)),
  );
  return slot;
}

/** For a tick that has come back to a running site. */
export function ifProtected(site: PlacedSite, yes: Step, no: Step): Step {
  const { plan } = site;
  const look = test((_now, _context, agent) => holdsProtected(site, agent), yes, no);
  return plan.host ? look : range(plan.shared(beganProtected), 1, 2, look, no);
}
