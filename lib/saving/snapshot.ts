import type { Layout, Plan } from '../compiler/plan.js';
import { SnapshotError } from '../definition/errors.js';
import type { AgentMemory, Sealed, Snapshot } from '../definition/snapshot.js';
import { describe, isA, isObject } from '../definition/text.js';
import { mismatch } from '../definition/value-rule.js';
import type { AgentState } from '../runtime/agent.js';
import { Phase, refuseIfBusy } from '../runtime/phase.js';
import { checksumOf } from './checksum.js';
import { Edition, editionOf, fingerprintOf } from './edition.js';
import { type Destination, indexOfTree, remember } from './memory.js';
import { fromPlainData, toPlainData } from './plain-data.js';
import { expect, recall } from './recall.js';

const VERSION = 2;

/** How many editions that are not its own a tree keeps at hand. */
const KNOWN_EDITIONS = 64;

const knownEditions = (_plan: Layout): Map<string, Edition> => new Map();

/** Many snapshots hold the same text, which is read, and matched with the tree, once for them all. */
function editionFor(text: unknown, plan: Plan): Edition {
  const own = plan.shared(editionOf);
  if (text === own.text) return own;
  expect(typeof text === 'string', 'trees');
  const known = plan.shared(knownEditions);
  if (!known.has(text)) {
    if (known.size >= KNOWN_EDITIONS) known.clear();
    known.set(text, new Edition(text));
  }
  return known.get(text) as Edition;
}

/** Adds the version, the trees and the checksum. In the checksum, each tree's hash stands for its text. */
function seal<T extends object>(content: T, to: Destination): T & Sealed {
  const editions = [...to.editions.keys()];
  const sealed = { version: VERSION, trees: editions.map(({ hash }) => hash), ...content };
  return Object.assign(sealed, { checksum: checksumOf(sealed), trees: editions.map(({ text }) => text) });
}

/** Checks that it is a whole, unedited snapshot, and returns the trees that it refers to. */
function unseal(snapshot: unknown, plan: Plan): Edition[] {
  if (!isObject(snapshot)) throw new SnapshotError(mismatch('a snapshot', 'an object from snapshot()', snapshot));
  const { checksum, ...content } = snapshot;
  const { version, trees } = content;
  expect(version !== undefined, 'version');
  if (version !== 1 && version !== VERSION)
    throw new SnapshotError(
      `unknown snapshot version ${describe(version)}; this release reads versions 1 and ${VERSION}`,
    );
  let editions = [plan.shared(editionOf)];
  if (version === VERSION) {
    expect(Array.isArray(trees) && trees.length, 'trees');
    editions = trees.map((text) => editionFor(text, plan));
    content.trees = editions.map(({ hash }) => hash);
  }
  let isSound = false;
  try {
    isSound = checksum === checksumOf(content) && editions.every((edition) => edition.plan ?? edition.sketches);
  } catch {
    // Circular, or no JSON at all.
  }
  expect(isSound, 'checksum');
  if (version === 1 && content.tree !== plan.shared(fingerprintOf))
    throw new SnapshotError('the snapshot is from another tree: its shape or its names differ');
  return editions;
}

export function save(agent: AgentState): Snapshot {
  const { phase } = agent;
  refuseIfBusy(phase, 'snapshot');
  const to: Destination = {
    editions: new Map(),
    isLive: false,
    state(state, hooks) {
      const saved = hooks?.save ? hooks.save.call(hooks.owner, state, undefined) : state;
      if (hooks?.save && isA('Promise', saved)) {
        // The error below speaks for it.
        (saved as Promise<unknown>).catch(() => {});
        throw new TypeError('save returned a promise, and a snapshot cannot wait for one');
      }
      return toPlainData(saved);
    },
  };
  indexOfTree(agent.home().program.plan, to);
  // A `save` hook that halted or ticked the agent would leave a snapshot of a run that is over.
  agent.phase = Phase.Saving;
  try {
    return seal(remember(agent, phase === Phase.Idle, to), to);
  } finally {
    agent.phase = phase;
  }
}

/** Fills a new agent from a snapshot. */
export function load(agent: AgentState, snapshot: unknown): void {
  recall(agent, snapshot as AgentMemory, {
    editions: unseal(snapshot, agent.home().program.plan),
    state(saved, hooks, site) {
      const plain = fromPlainData(saved);
      const state = hooks?.load ? hooks.load.call(hooks.owner, plain, undefined) : plain;
      agent.watch(state, site, undefined);
      return state;
    },
  });
}
