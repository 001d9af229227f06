import type { Plan } from './plan.js';
import type { Site } from './site.js';
import { countBelow } from './sorted.js';

/** Which of the named sites a switcher reaches: those in the nearest use of a subtree that has any, or else all. */
function reachOf(switcher: Site, named: readonly Site[]): [from: number, to: number] {
  const next = countBelow(named, switcher.id);
  for (let use = switcher.parent; use; use = use.parent) {
    if (use.kind.treeOption && (named[next - 1]?.id > use.id || named[next]?.id < use.end))
      return [countBelow(named, use.id + 1), countBelow(named, use.end)];
  }
  return [0, named.length];
}

/** Reserves the switches. Nodes of one name share one, unless a switcher reaches only some of them. */
export function reserveSwitches(plan: Plan, initial: ReadonlyMap<string, boolean>): void {
  const { byName, bySite, targets } = plan.switches;
  const uses = new Map(
    [...initial.keys()].map((name) => [name as unknown, { named: [] as Site[], switchers: [] as Site[] }]),
  );
  for (const site of initial.size ? plan.sites : []) {
    uses.get(site.node.name)?.named.push(site);
    uses.get(site.node.target)?.switchers.push(site);
  }
  for (const [name, isOn] of initial) {
    const { named, switchers } = uses.get(name) as { named: Site[]; switchers: Site[] };
    const reaches = switchers.map((switcher) => reachOf(switcher, named));
    const isShared = reaches.every(([from, to]) => to - from === named.length);
    const slots = Array.from({ length: isShared ? 1 : named.length }, () => plan.reserve(1, Number(isOn)));
    byName.set(name, slots);
    for (const [index, site] of named.entries()) bySite.set(site, slots[isShared ? 0 : index]);
    for (const [index, [from, to]] of reaches.entries())
      targets.set(switchers[index], to - from === named.length ? slots : slots.slice(from, to));
  }
}
