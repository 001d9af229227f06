import { valuesOf } from '../compiler/descriptor.js';
import type { Layout } from '../compiler/plan.js';
import type { Site } from '../compiler/site.js';
import type { Path } from '../definition/errors.js';
import { isObject } from '../definition/text.js';
import { checksumOf, hashOf } from './checksum.js';

/** A node as a snapshot describes it. Stored snapshots depend on its every detail. */
type Entry = [type: string, name: string | null, children: number, marks: number, tuning: number, key?: string];

/** The marks that stand for a node's `variant`. */
export const VARIANT = 15;
export const HAS_STOP = 16;
const HOLDS_TREE = 32;

/** A node of a tree that need not exist any more. */
export interface Sketch {
  /** Its number in tree order, from 1, and the number after its last descendant's. */
  readonly id: number;
  end: number;
  readonly parent: Sketch | undefined;
  readonly children: Sketch[];
  readonly type: string;
  readonly name: string | undefined;
  readonly key: string | undefined;
  readonly marks: number;
  /** A hash of those of its options that are data. */
  readonly tuning: number;
  readonly holdsTree: boolean;
  /** A hash of its options and of all that is below it. */
  shape: number;
  /** Whether any node below it has a name or a key. */
  hasLabels: boolean;
}

/** What a snapshot holds of the tree that it was made in: enough to recognise its nodes in another. */
export class Edition {
  readonly text: string;
  readonly hash: number;
  /** The tree itself, if this edition was taken from one. */
  readonly plan: Layout | undefined;
  readonly #named = new Map<unknown, Sketch[]>();
  #sketches: Sketch[] | undefined;

  constructor(text: string, plan?: Layout) {
    this.text = text;
    this.hash = hashOf(text);
    this.plan = plan;
  }

  /** The nodes of one name, in tree order. */
  named(name: unknown): readonly Sketch[] {
    if (!this.#named.size) {
      for (const sketch of this.sketches) {
        if (!this.#named.has(sketch.name)) this.#named.set(sketch.name, []);
        this.#named.get(sketch.name)?.push(sketch);
      }
    }
    return this.#named.get(name) ?? [];
  }

  /** In tree order. Throws if the text is no edition's. */
  get sketches(): readonly Sketch[] {
    this.#sketches ??= sketchesOf(JSON.parse(this.text));
    return this.#sketches;
  }
}

export function labelOf({ key, name }: Sketch): string | undefined {
  return key ?? name;
}

function sketchesOf(entries: readonly Entry[]): Sketch[] {
  const sketches: Sketch[] = [];
  const read = (parent?: Sketch): Sketch => {
    const [type, name, count, marks, tuning, key] = entries[sketches.length];
    const id = sketches.length + 1;
    const holdsTree = !!(marks & HOLDS_TREE);
    const sketch: Sketch = {
      id,
      end: 0,
      parent,
      children: [],
      type,
      name: name ?? undefined,
      key,
      marks,
      tuning,
      holdsTree,
      shape: 0,
      hasLabels: false,
    };
    sketches.push(sketch);
    while (sketch.children.length < count) sketch.children.push(read(sketch));
    sketch.end = sketches.length + 1;
    const { children } = sketch;
    sketch.shape = hashOf([tuning, marks, children.map((child) => [child.type, labelOf(child), child.shape])]);
    sketch.hasLabels = children.some((child) => child.hasLabels || labelOf(child) !== undefined);
    return sketch;
  };
  read();
  return sketches;
}

export function pathOf(sketch: Sketch | undefined): Path {
  return sketch ? [...pathOf(sketch.parent), sketch.name ?? sketch.type] : [];
}

function variantOf({ node, kind }: Site): boolean[] {
  const variant = kind.variant?.(valuesOf(node, kind.options)) ?? [];
  return [0, 1, 2, 3].map((index) => variant[index] ?? false);
}

function entryOf(site: Site): Entry {
  const { node, kind } = site;
  const hasStop = isObject(node.hooks) && node.hooks.stop;
  const marks = variantOf(site).reduce((sum, isSet, bit) => sum + (Number(isSet) << bit), 0);
  const data = Object.keys(kind.ownOptions)
    .filter((key) => key !== 'name' && key !== 'target')
    .map((key) => node[key])
    .concat([node.when])
    .filter((value) => Array.isArray(value) || (value !== undefined && Object(value) !== value));
  const entry: Entry = [
    node.type,
    node.name ?? null,
    node.children.length,
    marks + (hasStop ? HAS_STOP : 0) + (kind.treeOption ? HOLDS_TREE : 0),
    data.length && hashOf(data) >>> 16,
  ];
  if (node.key !== undefined) entry.push(node.key as string);
  return entry;
}

/** For `plan.shared`. */
export function editionOf(plan: Layout): Edition {
  return new Edition(JSON.stringify(plan.sites.map(entryOf)), plan);
}

/** For `plan.shared`: all that a snapshot of version 1 holds of its tree. */
export function fingerprintOf({ sites }: Layout): string {
  return checksumOf(
    hashOf(sites.map((site) => [site.node.type, site.node.name ?? null, site.children.length, ...variantOf(site)])),
  );
}
