import type { Layout, Plan } from '../compiler/plan.js';
import { SnapshotError } from '../definition/errors.js';
import type { Sealed } from '../definition/snapshot.js';
import { describe, isObject } from '../definition/text.js';
import { mismatch } from '../definition/value-rule.js';
import { checksumOf } from './checksum.js';
import { Edition, editionOf, fingerprintOf } from './edition.js';
import { expect } from './provenance.js';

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
export function seal<T extends object>(content: T, trees: ReadonlyMap<Edition, number>): T & Sealed {
  const editions = [...trees.keys()];
  const sealed = { version: VERSION, trees: editions.map(({ hash }) => hash), ...content };
  return Object.assign(sealed, { checksum: checksumOf(sealed), trees: editions.map(({ text }) => text) });
}

/** Checks that it is a whole, unedited snapshot, and returns the trees that it refers to. */
export function unseal(snapshot: unknown, plan: Plan): Edition[] {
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
    throw new SnapshotError(
      'the snapshot is from another tree: its shape or its names differ. One of version 1 opens only in the tree that made it; take the agent on from there with setTree',
    );
  return editions;
}
