// Puts one tree's memory into another edition of that tree, or into the same.
import type { Field, Loading } from '../compiler/fields.js';
import type { Plan } from '../compiler/plan.js';
import type { Site } from '../compiler/site.js';
import type { Path } from '../definition/errors.js';
import type { NodeType } from '../definition/node.js';
import type { TreeMemory } from '../definition/snapshot.js';
import { describe, isObject } from '../definition/text.js';
import type { AgentState } from '../runtime/agent.js';
import { arrearsOf } from '../runtime/home.js';
import { type Edition, editionOf, HAS_STOP, pathOf } from './edition.js';
import { type Match, matchOf } from './match.js';
import { blame } from './memory.js';
import { expect, listIn, type Provenance, refuseChange } from './provenance.js';
import { recallRunning } from './recall-running.js';

/** A memory of one tree, with its place in the agent that it came from. */
export interface Recollection {
  readonly memory: TreeMemory;
  readonly edition: Edition;
  /** The path of the node that the tree ran in. */
  readonly above: Path;
}

function innerOf({ edition, above }: Recollection, id: number, saved: unknown, from: Provenance): Recollection {
  expect(isObject(saved) && isObject(saved.nodes) && from.editions[saved.tree as number], 'inner');
  return {
    memory: saved as unknown as TreeMemory,
    edition: from.editions[saved.tree as number],
    above: [...above, ...pathOf(edition.sketches[id - 1])],
  };
}

function recallSwitches(plan: Plan, { slots }: AgentState, saved: unknown, match: Match, from: Provenance): void {
  const { byName, bySite } = plan.switches;
  for (const [name, value] of listIn(saved, 'switches')) {
    const values: unknown[] = [value].flat();
    expect(
      values.every((isOn) => typeof isOn === 'boolean'),
      'switches',
    );
    if (!from.migrates && !byName.has(name as string)) refuseChange(`${describe(name)} is no switch here`);
    if (values.length === 1) for (const slot of byName.get(name as string) ?? []) slots[slot] = Number(value);
    if (values.length === 1 && !match.differing) continue;
    // Node by node, as uses of a subtree may differ, and a node may have been renamed.
    for (const [index, { id }] of match.edition.named(name).entries()) {
      const slot = bySite.get(plan.site(match.idNow(id)));
      if (slot !== undefined) slots[slot] = Number(values[index] ?? values[0]);
    }
  }
}

/** Sees to the state of the nodes that have gone or cannot go on. `fateOf` says which it is, by former id. */
function leaveBehind(
  recollection: Recollection,
  from: Provenance,
  fateOf: (id: number) => 'gone' | 'stopped' | undefined,
): void {
  const { memory, edition, above } = recollection;
  for (const [number, record] of Object.entries(memory.nodes)) {
    const id = Number(number);
    const fate = fateOf(id);
    const sketch = edition.sketches[id - 1];
    if (!fate) continue;
    expect(sketch && isObject(record), 'nodes');
    const { state, run, inner, context: _context, mapped: _mapped, items, ...numbers } = record;
    const needsStop = state !== undefined && !!(sketch.marks & HAS_STOP);
    if (state !== undefined || run !== undefined) from.doomed?.add(edition.plan?.sites[id - 1] as Site);
    if (fate !== 'gone') continue;
    if (inner !== undefined) leaveBehind(innerOf(recollection, id, inner, from), from, () => 'gone');
    if (from.doomed && (needsStop || run !== undefined)) continue;
    if (items !== undefined) numbers.items = from.state(items, undefined, undefined);
    if (state === undefined && !Object.keys(numbers).length) continue;
    const { type, name } = sketch;
    const dropped = state === undefined ? numbers : from.state(state, undefined, undefined);
    from.drop({ path: [...above, ...pathOf(sketch)], type: type as NodeType, name, state: dropped }, needsStop);
  }
}

/** Unless `mayRun`, the node that the tree runs in is not running, and only what outlives a run is kept. */
export function recallTree(
  plan: Plan,
  agent: AgentState,
  recollection: Recollection,
  from: Provenance,
  mayRun = true,
): void {
  const { memory, edition } = recollection;
  const { nodes } = memory;
  expect(isObject(nodes), 'nodes');
  const match = matchOf(edition, plan);
  if (match.differing && !from.migrates) refuseChange('it differs at this node', match.differing);
  recallSwitches(plan, agent, memory.switches, match, from);
  const running = recallRunning(plan, agent, mayRun ? memory : { ...memory, running: [] }, match, from);

  const hasLostItsStop = (id: number): boolean =>
    !!match.differing &&
    !!(edition.sketches[match.formerId(id) - 1]?.marks & ~plan.shared(editionOf).sketches[id - 1].marks & HAS_STOP);

  let field: Field;
  const savedAt = (key: string): unknown => nodes[match.formerId(field.site.id)]?.[key];
  const loading: Loading = {
    state: (saved, hooks) => from.state(saved, hooks, field.site),
    saved: savedAt,
    children: () => match.childrenOf(field.site),
    runningChild: () => field.site.children.indexOf(running.get(field.site) as Site),
    frame(saved, frameFor) {
      const { site } = field;
      const inner = innerOf(recollection, match.formerId(site.id), saved, from);
      const { key } = saved as { key: unknown };
      const frame = frameFor(key);
      if (frame) frame.across(agent, () => recallTree(frame.open().plan, agent, inner, from, running.has(site)));
      else if (from.migrates) leaveBehind(inner, from, () => 'gone');
      else refuseChange(`there is no tree with the key ${describe(key)}`, site);
      return frame;
    },
  };
  for (field of plan.fields) {
    const { site, key } = field;
    const saved = field.isLive && !from.doomed ? undefined : savedAt(key);
    const isRunning = running.has(site);
    // A loaded activity that cannot go on keeps its state until the first tick or halt stops it.
    const isOwedAStop = !isRunning && !from.doomed && field.isUnderWay && !hasLostItsStop(site.id);
    try {
      if (saved === undefined) {
        if (isRunning) field.adopt?.(agent, loading);
      } else if (isRunning || field.forget || isOwedAStop) {
        expect(field.load(agent, saved, loading), key, site);
        if (isOwedAStop) arrearsOf(agent);
      }
    } catch (cause) {
      throw blame(field, 'loaded', cause);
    }
  }
  if (!from.migrates) return;
  leaveBehind(recollection, from, (id) => {
    const idNow = match.idNow(id);
    if (running.has(plan.site(idNow))) return undefined;
    return !idNow || hasLostItsStop(idNow) ? 'gone' : 'stopped';
  });
}
