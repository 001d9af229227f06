import { shiftDeadline } from '../compiler/deadline.js';
import { type Field, isWhole } from '../compiler/fields.js';
import { innermostRunning, withAncestors } from '../compiler/plan.js';
import type { Site } from '../compiler/site.js';
import { DRAW_RANGE, read, write } from '../compiler/state.js';
import type { Snapshot } from '../definition/agent.js';
import { SnapshotError } from '../definition/errors.js';
import { describe, describeCause, isObject } from '../definition/text.js';
import { mismatch } from '../definition/value-rule.js';
import type { AgentState } from './agent.js';
import { checksumOf, fingerprintOf } from './checksum.js';
import { Phase } from './phase.js';

const VERSION = 1;

/** Runs something that may call an activity's `save` or `load`, and names the node if that throws. */
function attempt<T>({ site }: Field, verb: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new SnapshotError(`cannot be ${verb}: ${describeCause(cause)}`, site.path, { cause });
  }
}

export function save(agent: AgentState, started: boolean): Snapshot {
  const { plan } = agent.home().program;
  if (plan.unsavable) {
    throw new SnapshotError(
      `a ${plan.unsavable.node.type} cannot be saved; give it restartOnLoad: true`,
      plan.unsavable.path,
    );
  }
  const innermost = innermostRunning(plan, agent);
  const running = withAncestors(innermost);
  const nodes: Snapshot['nodes'] = {};
  for (const field of plan.fields) {
    const saved =
      field.lasting || running.has(field.site) ? attempt(field, 'saved', () => field.save(agent)) : undefined;
    if (saved !== undefined) nodes[field.site.id] = { ...nodes[field.site.id], [field.key]: saved };
  }
  const content: Omit<Snapshot, 'checksum'> = {
    version: VERSION,
    tree: fingerprintOf(agent.home().program),
    started,
    // Adding 0 turns -0, which JSON would change, into 0.
    now: agent.now + 0,
    delta: agent.delta + 0,
    status: agent.status,
    random: [agent.randomKey, agent.randomCount],
    switches: [...plan.switches.byName].map(([name, slots]) => {
      const values = slots.map((slot) => agent.slots[slot] === 1);
      return [name, values.includes(!values[0]) ? values : values[0]];
    }),
    running: innermost.map((site) => site.id),
    nodes,
  };
  return Object.assign(content, { checksum: checksumOf(content) });
}

function expect(holds: unknown, part: string, site?: Site): asserts holds {
  if (!holds) throw new SnapshotError(`the snapshot is damaged (truncated or edited): bad ${part}`, site?.path);
}

/** Checks that it is a whole, unedited snapshot of this format and this tree. */
function open(agent: AgentState, snapshot: unknown): Record<string, unknown> {
  if (!isObject(snapshot)) throw new SnapshotError(mismatch('a snapshot', 'an object from agent.snapshot()', snapshot));
  const { checksum, ...content } = snapshot;
  expect(content.version !== undefined, 'version');
  if (content.version !== VERSION) {
    throw new SnapshotError(
      `unknown snapshot version ${describe(content.version)}; this release reads version ${VERSION}`,
    );
  }
  let actual: string | undefined;
  try {
    actual = checksumOf(content);
  } catch {
    // Circular, or no JSON at all.
  }
  expect(actual && checksum === actual, 'checksum');
  if (content.tree !== fingerprintOf(agent.home().program)) {
    throw new SnapshotError('the snapshot is from another tree: its shape or its names differ');
  }
  return content;
}

function loadRunning(agent: AgentState, ids: unknown): Set<Site> {
  const { plan } = agent.home().program;
  expect(Array.isArray(ids), 'running');
  const innermost = ids.map((id) => {
    const site = isWhole(id, plan.sites.length) ? plan.site(id) : undefined;
    expect(site?.unpause && !read(agent, site.thread.slot), 'running');
    write(agent, site.thread.slot, id);
    return site;
  });
  for (const { thread } of innermost) {
    const parent = thread.isFree ? undefined : thread.top.parent;
    expect(!parent || read(agent, parent.thread.slot) === parent.id, 'running', parent);
  }
  return withAncestors(innermost);
}

function loadNodes(agent: AgentState, nodes: unknown, running: Set<Site>): void {
  expect(isObject(nodes), 'nodes');
  let unread = 0;
  for (const fields of Object.values(nodes)) unread += Object.keys(fields ?? {}).length;
  for (const field of agent.home().program.plan.fields) {
    const { site, key, lasting } = field;
    const saved = (nodes as Snapshot['nodes'])[site.id]?.[key];
    if (lasting ? saved === undefined : !running.has(site)) continue;
    expect(saved !== undefined && attempt(field, 'loaded', () => field.load(agent, saved)), key, site);
    unread--;
  }
  expect(!unread, 'nodes');
}

/** Fills a new agent from a snapshot. */
export function load(agent: AgentState, snapshot: unknown): void {
  const { started, now, delta, status, random, switches, running, nodes } = open(agent, snapshot);
  expect(typeof started === 'boolean', 'started');
  expect(Number.isFinite(now) && Number.isFinite(delta) && (delta as number) >= 0, 'time');
  expect(['ready', 'success', 'failure', 'running', 'error'].includes(status as string), 'status');
  expect(
    Array.isArray(random) && random.length === 2 && random.every((word) => isWhole(word, DRAW_RANGE - 1)),
    'random',
  );
  expect(Array.isArray(switches), 'switches');
  for (const entry of switches) {
    expect(Array.isArray(entry), 'switches');
    const [name, saved] = entry;
    const slots = agent.home().program.plan.switches.byName.get(name);
    if (!slots) throw new SnapshotError(`the snapshot is from another tree: ${describe(name)} is no switch here`);
    const values: unknown[] = Array.isArray(saved) ? saved : slots.map(() => saved);
    expect(values.length === slots.length && values.every((value) => typeof value === 'boolean'), 'switches');
    for (const [index, slot] of slots.entries()) agent.slots[slot] = Number(values[index]);
  }
  loadNodes(agent, nodes, loadRunning(agent, running));
  agent.phase = started ? Phase.Idle : Phase.Unstarted;
  agent.now = now as number;
  agent.delta = delta as number;
  agent.status = status as Snapshot['status'];
  [agent.randomKey, agent.randomCount] = random;
}

/** Moves the agent's clock to `now`, and every timer along with it. */
export function shiftClock(agent: AgentState, now: number): void {
  for (const slot of agent.home().program.plan.timers)
    agent.slots[slot] = shiftDeadline(agent.slots[slot], agent.now, now);
  agent.now = now;
}
