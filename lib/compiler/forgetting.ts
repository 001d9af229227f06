import type { Layout } from './plan.js';
import type { Site } from './site.js';
import type { State } from './state.js';

/**
 * Forgets what outlives a run in a tree, with the switches that the tree itself sets, but nothing that belongs to
 * the whole agent. The fields of its sites must be the ones from `firstField` on.
 */
export function forgettingTree(plan: Layout, root: Site, firstField: number): (agent: State) => void {
  const { bySite, targets } = plan.switches;
  const sites = bySite.size ? plan.sites.slice(root.id - 1, root.end - 1) : [];
  const ownSwitches = new Set(sites.map((site) => bySite.get(site)));
  const switches = sites.flatMap((site) => targets.get(site) ?? []).filter((slot) => ownSwitches.has(slot));
  return (agent) => {
    const { fields } = plan;
    for (let index = firstField; index < fields.length && root.contains(fields[index].site.id); index++)
      if (!fields[index].isCommon) fields[index].forget?.(agent);
    for (let i = 0; i < switches.length; i++) agent.slots[switches[i]] = plan.slots[switches[i]];
  };
}
