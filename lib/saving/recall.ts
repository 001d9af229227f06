// Puts a memory into a new agent, whose tree may be another edition of the one that it came from.
import { type Field, isWhole, type Loading, loadTime } from '../compiler/fields.js';
import { AGED, DELIVERED, SENT, SOME_SENT } from '../compiler/mail.js';
import type { Plan } from '../compiler/plan.js';
import { beganProtected } from '../compiler/protection.js';
import type { CompiledSite, Site } from '../compiler/site.js';
import { DRAW_RANGE, read, write } from '../compiler/state.js';
import { SnapshotError } from '../definition/errors.js';
import type { AgentMemory, TreeMemory } from '../definition/snapshot.js';
import { describe, isObject } from '../definition/text.js';
import type { AgentState } from '../runtime/agent.js';
import { arrearsOf } from '../runtime/home.js';
import { explore } from '../runtime/inner-trees.js';
import { Phase } from '../runtime/phase.js';
import type { Edition } from './edition.js';
import { type Match, matchOf } from './match.js';
import { blame } from './memory.js';

/** Where memories come from. */
export interface Provenance {
  /** The trees that they refer to. The agents' own is the first. */
  readonly editions: readonly Edition[];
  state(saved: unknown, hooks: Parameters<Loading['state']>[1], site: Site): unknown;
}

export function expect(holds: unknown, part: string, site?: Site): asserts holds {
  if (!holds) throw new SnapshotError(`the snapshot is damaged (truncated or edited): bad ${part}`, site?.path);
}

function listIn(value: unknown, part: string): unknown[][] {
  expect(Array.isArray(value) && value.every((entry) => Array.isArray(entry)), part);
  return value;
}

function recallSwitches({ switches }: Plan, agent: AgentState, saved: unknown): void {
  for (const [name, value] of listIn(saved, 'switches')) {
    const slots = switches.byName.get(name as string);
    if (!slots) throw new SnapshotError(`the snapshot is from another tree: ${describe(name)} is no switch here`);
    const values: unknown[] = Array.isArray(value) ? value : slots.map(() => value);
    expect(values.length === slots.length && values.every((isOn) => typeof isOn === 'boolean'), 'switches');
    for (const [index, slot] of slots.entries()) agent.slots[slot] = Number(values[index]);
  }
}

/** Returns the running sites, each with its running child, if it has one in its own thread. */
function recallRunning(plan: Plan, agent: AgentState, ids: unknown): Map<Site, Site | undefined> {
  expect(Array.isArray(ids), 'running');
  const running = new Map<Site, Site | undefined>();
  for (const id of ids) {
    const tip = isWhole(id, plan.sites.length) ? plan.site(id) : undefined;
    expect(tip?.unpause && !read(agent, tip.thread.slot), 'running');
    const { slot, top, isFree } = tip.thread;
    expect(isFree || read(agent, (top.parent as CompiledSite).thread.slot) === top.parent?.id, 'running', top.parent);
    write(agent, slot, id);
    let child: Site | undefined;
    for (let site: CompiledSite | undefined = tip; site?.thread === tip.thread; site = site.parent) {
      running.set(site, child);
      child = site;
    }
  }
  return running;
}

function recallTree(plan: Plan, agent: AgentState, memory: TreeMemory, match: Match, from: Provenance): void {
  const { nodes } = memory;
  expect(isObject(nodes), 'nodes');
  recallSwitches(plan, agent, memory.switches);
  const running = recallRunning(plan, agent, memory.running);
  let field: Field;
  const savedAt = (key: string): unknown => nodes[match.formerId(field.site)]?.[key];
  const loading: Loading = {
    state: (saved, hooks) => from.state(saved, hooks, field.site),
    saved: savedAt,
    children: () => match.childrenOf(field.site),
    runningChild: () => field.site.children.indexOf(running.get(field.site) as Site),
    frame(saved, frameFor) {
      expect(isObject(saved) && from.editions[saved.tree as number], 'inner', field.site);
      const frame = frameFor(saved.key);
      if (!frame) throw new RangeError(`there is no tree with the key ${describe(saved.key)}`);
      const inner = frame.open().plan;
      const innerMatch = matchOf(from.editions[saved.tree as number], inner);
      frame.across(agent, () => recallTree(inner, agent, saved as unknown as TreeMemory, innerMatch, from));
      expect(running.has(field.site) || frame.at <= 0, 'running', field.site);
      return frame;
    },
  };
  for (field of plan.fields) {
    const { site, key } = field;
    const saved = field.isLive ? undefined : savedAt(key);
    const isRunning = running.has(site);
    try {
      if (saved === undefined) {
        expect(!isRunning || field.forget || field.adopt, key, site);
        if (isRunning) field.adopt?.(agent, loading);
      } else if (isRunning || field.forget || field.isUnderWay) {
        expect(field.load(agent, saved, loading), key, site);
        if (!isRunning && field.isUnderWay) arrearsOf(agent);
      }
    } catch (cause) {
      throw blame(field, 'loaded', cause);
    }
  }
}

/** What no node listens to or belongs to any more is left behind. */
function recallCommons(plan: Plan, { slots }: AgentState, memory: AgentMemory): void {
  const { events = [], groups = [], chosen = [] } = memory;
  const commons = explore(plan.commons);
  commons.fit(slots);
  for (const [name, isSent, ...times] of listIn(events, 'events')) {
    const [delivered, aged] = [loadTime(times[0]), loadTime(times[1] ?? undefined)];
    expect(delivered < Infinity && !Number.isNaN(aged), 'events');
    const slot = commons.eventsByName.get(name as string)?.slot;
    if (slot === undefined) continue;
    slots[slot + SENT] = isSent ? 1 : 0;
    slots[slot + DELIVERED] = delivered;
    slots[slot + AGED] = aged;
    slots[commons.hasMail] = SOME_SENT;
  }
  for (const [name, until] of listIn(groups, 'groups')) {
    expect(!Number.isNaN(loadTime(until)), 'groups');
    const slot = commons.groups.get(name as string);
    if (slot !== undefined) slots[slot] = loadTime(until);
  }
  for (const [name, isOn] of listIn(chosen, 'chosen')) {
    const slot = commons.innerSwitches.get(name as string)?.slot;
    if (slot !== undefined) slots[slot] = isOn ? 1 : 0;
  }
  const began = plan.made(beganProtected);
  if (began !== undefined && memory.protected) slots[began] = 1;
}

/** Fills a new agent. */
export function recall(agent: AgentState, memory: AgentMemory, from: Provenance): void {
  const { plan } = agent.home().program;
  const { started, now, delta, status, random } = memory;
  expect(typeof started === 'boolean', 'started');
  expect(Number.isFinite(now) && Number.isFinite(delta) && delta >= 0, 'time');
  expect(['ready', 'success', 'failure', 'running', 'error'].includes(status), 'status');
  expect(
    Array.isArray(random) && random.length === 2 && random.every((word) => isWhole(word, DRAW_RANGE - 1)),
    'random',
  );
  agent.phase = started ? Phase.Idle : Phase.Unstarted;
  agent.now = now;
  agent.delta = delta;
  agent.status = status;
  [agent.randomKey, agent.randomCount] = random;
  recallCommons(plan, agent, memory);
  recallTree(plan, agent, memory, matchOf(from.editions[0], plan), from);
}
