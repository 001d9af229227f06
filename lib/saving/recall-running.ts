import type { Field } from '../compiler/fields.js';
import type { Layout, Plan } from '../compiler/plan.js';
import type { CompiledSite, Site } from '../compiler/site.js';
import { read, type Store, write } from '../compiler/state.js';
import type { TreeMemory } from '../definition/snapshot.js';
import type { Match } from './match.js';
import { expect, type Provenance } from './provenance.js';

/** The running sites, each with its running child, if it has one in its own thread. */
export type Running = Map<Site, Site | undefined>;

/** The fields without which each site cannot be running. */
function neededFields({ fields }: Layout): Map<Site, Field[]> {
  const needed = new Map<Site, Field[]>();
  for (const field of fields)
    if (!field.forget && !field.adopt) needed.set(field.site, [...(needed.get(field.site) ?? []), field]);
  return needed;
}

/** Marks the branches that can go on where they now stand. Unless it migrates, all must be able to. */
export function recallRunning(
  plan: Plan,
  store: Store,
  { running: ids, nodes }: TreeMemory,
  match: Match,
  { migrates: mayDrop, doomed: isLive }: Provenance,
): Running {
  expect(Array.isArray(ids) && ids.every(Number.isInteger), 'running');
  const running: Running = new Map();
  const needed = plan.shared(neededFields);
  const hasItsState = (site: Site): boolean =>
    needed.get(site)?.every(({ key }) => nodes[match.formerId(site.id)]?.[key] !== undefined) ?? true;

  // A live run's `stop` is owed the context that its `start` got.
  const keepsItsContext = (site: CompiledSite): boolean => {
    const old = isLive && (match.edition.plan?.sites[match.formerId(site.id) - 1] as CompiledSite | undefined);
    return !old?.onHalt || !old.mapper === !site.mapper;
  };

  /** Marks `tip` as its thread's innermost running node, if it and all the nodes around it can be running. */
  const goOn = (tip: CompiledSite): boolean => {
    const { slot, top, isFree } = tip.thread;
    if (read(store, slot)) return read(store, slot) === tip.id;
    const branch: CompiledSite[] = [tip];
    for (let site = tip; site !== top; branch.push(site)) site = site.parent as CompiledSite;
    if (
      !tip.canPause ||
      !branch.every((site) => hasItsState(site) && keepsItsContext(site)) ||
      !(isFree || goOn(top.parent as CompiledSite))
    )
      return false;
    write(store, slot, tip.id);
    for (const [index, site] of branch.entries()) running.set(site, branch[index - 1]);
    return true;
  };

  // If an edit has put two branches in one thread, the first leaf has it; a parallel comes after what ran in it.
  const isFork = (id: number, index: number): boolean =>
    !!match.differing && ids[index + 1] < match.edition.sketches[id - 1]?.end;
  for (const id of [...ids.filter((id, index) => !isFork(id, index)), ...ids.filter(isFork).reverse()]) {
    const tip: CompiledSite | undefined = plan.site(match.idNow(id));
    expect((tip && goOn(tip)) || mayDrop, 'running', tip);
  }
  return running;
}
