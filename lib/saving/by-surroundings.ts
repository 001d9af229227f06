// Recognises nodes that have nothing recognised in them, by where they stand among those that are.
import { hashOf } from './checksum.js';
import { labelOf, type Sketch } from './edition.js';
import { CLASSES, type Pairing, propose } from './pairing.js';

/** A stretch between paired nodes. */
interface Gap {
  /** The former ids of those two, or 0. */
  readonly before: number;
  after: number;
  /** A hash of what is in it, in order. */
  contents: number;
}

interface Standing extends Sketch {
  readonly gap: Gap;
  /** Whether it lies in a named branch that only its own edition has, and so can have gone or come with that. */
  readonly isInForeign: boolean;
}

/** One attempt at pairing. Where its signatures disagree, it is ambiguous. */
interface Attempt {
  readonly signatures: readonly ((node: Standing) => unknown)[];
  readonly inOrder?: boolean;
  /** It looks further than the node's own gap, and so only for a namesake. */
  readonly roams?: boolean;
}

const inGap = (detail: (node: Standing) => unknown, inOrder = true): Attempt => ({
  signatures: [(node) => [node.gap.before, node.gap.after, detail(node)]],
  inOrder,
});

const roaming = (...details: ((node: Standing) => unknown)[]): Attempt => ({
  signatures: details.map((detail) => (node) => (node.isInForeign || node.hasLabels ? undefined : detail(node))),
  roams: true,
});

/** What holds whatever wrappers have come or gone. */
export const SURE: readonly Attempt[] = [inGap(({ gap }) => gap.contents), inGap(({ shape }) => shape, false)];

export const LIKELY: readonly Attempt[] = [
  inGap(({ shape }) => shape),
  inGap(({ tuning }) => tuning),
  inGap(() => 0),
  { signatures: [({ shape, isInForeign }) => (isInForeign ? undefined : shape)], roams: true },
  roaming(
    ({ gap }) => gap.before,
    ({ gap }) => gap.after,
  ),
  roaming(() => 0),
];

/**
 * Pairs either the leaves or the other nodes under two parents that are partners.
 * Any node that is not paired is looked through, as a wrapper would be.
 */
export function pairBySurroundings(
  pairing: Pairing,
  [oldTops, newTops]: readonly (readonly Sketch[])[],
  anchored: ReadonlyMap<Sketch, unknown>,
  leaves: boolean,
  attempts: readonly Attempt[],
): void {
  const standings = new Map<Sketch, Standing>();
  const collect = (tops: readonly Sketch[], isOld: boolean): Sketch[] => {
    const found: Sketch[] = [];
    let gap: Gap = { before: 0, after: 0, contents: 0 };
    const visit = (node: Sketch, isInForeign: boolean): void => {
      const partner = pairing.partners.get(node);
      if (partner) {
        gap.after = (isOld ? node : partner).id;
        gap = { before: gap.after, after: 0, contents: 0 };
        return;
      }
      const children = node.holdsTree ? [] : node.children;
      if (!anchored.has(node) && leaves === !children.length) {
        gap.contents = hashOf([gap.contents, node.type, node.shape]);
        standings.set(node, { ...node, gap, isInForeign });
        found.push(node);
      }
      const isForeign = !anchored.has(node) && (node.hasLabels || labelOf(node) !== undefined);
      for (const child of children) visit(child, isInForeign || isForeign);
    };
    for (const top of tops) visit(top, false);
    return found;
  };

  for (const classOf of CLASSES) {
    for (const { signatures, inOrder, roams } of attempts) {
      if (roams && classOf !== CLASSES[0]) continue;
      const olds = collect(oldTops, true);
      const news = olds.length ? collect(newTops, false) : [];
      if (!news.length) return;
      const proposals = signatures.flatMap((signature) => {
        const signatureOf = (node: Sketch): unknown => {
          const known = signature(standings.get(node) as Standing);
          return known === undefined ? known : [classOf(node), known];
        };
        return propose(olds, news, signatureOf, inOrder);
      });
      pairing.accept(proposals);
    }
  }
}
