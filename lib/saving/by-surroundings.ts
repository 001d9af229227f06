// Recognises nodes that have nothing recognised in them, by where they stand among those that are.
import type { Sketch } from './edition.js';
import { CLASSES, labelOf, type Pairing, propose } from './pairing.js';

interface Standing {
  /** The former ids of the paired nodes on either side of it, or 0. */
  readonly before: number;
  after: number;
  /** Whether it lies in a named branch that only its own edition has, and so can have gone or come with that. */
  readonly isInForeign: boolean;
}

/** Pairs the nodes under two parents that are partners. Any that is not paired is looked through, as a wrapper would be. */
export function pairBySurroundings(
  pairing: Pairing,
  oldTops: readonly Sketch[],
  newTops: readonly Sketch[],
  anchored: ReadonlyMap<Sketch, unknown>,
): void {
  const standings = new Map<Sketch, Standing>();
  const collect = (tops: readonly Sketch[], isOld: boolean, leaves: boolean): Sketch[] => {
    const found: Sketch[] = [];
    let before = 0;
    let waiting: Standing[] = [];
    const visit = (node: Sketch, isInForeign: boolean): void => {
      const partner = pairing.partners.get(node);
      if (partner) {
        before = (isOld ? node : partner).id;
        for (const standing of waiting) standing.after = before;
        waiting = [];
        return;
      }
      const children = node.holdsTree ? [] : node.children;
      if (!anchored.has(node) && leaves === !children.length) {
        const standing = { before, after: 0, isInForeign };
        standings.set(node, standing);
        waiting.push(standing);
        found.push(node);
      }
      const isForeign = !anchored.has(node) && (node.hasLabels || labelOf(node) !== undefined);
      for (const child of children) visit(child, isInForeign || isForeign);
    };
    for (const top of tops) visit(top, false);
    return found;
  };

  const at = (node: Sketch): Standing => standings.get(node) as Standing;
  const inGap = (detail: (node: Sketch) => unknown) => (node: Sketch) => [
    at(node).before,
    at(node).after,
    detail(node),
  ];
  const ifMovable = (detail: (node: Sketch) => unknown) => (node: Sketch) =>
    at(node).isInForeign || node.hasLabels ? undefined : detail(node);
  const inPlace = [[inGap(({ shape }) => shape)], [inGap(({ tuning }) => tuning)], [inGap(() => 0)]];
  const moved = [
    [(node: Sketch) => (at(node).isInForeign ? undefined : node.shape)],
    // Where the neighbours on the two sides disagree, it is ambiguous.
    [ifMovable((node) => at(node).before), ifMovable((node) => at(node).after)],
    [ifMovable(() => 0)],
  ];

  // The nodes that hold others go first, as pairing one takes all that is in it out of the running.
  for (const leaves of [false, true]) {
    for (const classOf of CLASSES) {
      for (const signatures of classOf === CLASSES[0] ? [...inPlace, ...moved] : inPlace) {
        const [olds, news] = [collect(oldTops, true, leaves), collect(newTops, false, leaves)];
        if (!olds.length || !news.length) break;
        const inOrder = inPlace.includes(signatures as never);
        pairing.accept(
          signatures.flatMap((signature) =>
            propose(
              olds,
              news,
              (node) => (signature(node) === undefined ? undefined : [classOf(node), signature(node)]),
              inOrder,
            ),
          ),
        );
      }
    }
  }
}
