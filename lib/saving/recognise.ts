// Works out which nodes of two editions of a tree stand in each other's place. It would rather not say than guess.
import { pairByContents } from './by-contents.js';
import { LIKELY, pairBySurroundings, SURE } from './by-surroundings.js';
import { labelOf, type Sketch } from './edition.js';
import { isSameNode, Pairing, propose, type Signature } from './pairing.js';

/** In order: a key, a key that is the former name, the same the other way round, and a name. */
const LABELS: readonly Signature[] = [
  ({ key }) => key,
  (node, isOld) => (isOld ? labelOf(node) : node.key),
  labelOf,
  ({ name }) => name,
];

/** The nodes of one use of a tree, in tree order. */
function membersOf(node: Sketch, members: Sketch[] = []): Sketch[] {
  members.push(node);
  if (!node.holdsTree) for (const child of node.children) membersOf(child, members);
  return members;
}

function pairByLabels(pairing: Pairing, olds: readonly Sketch[], news: readonly Sketch[]): Pairing {
  for (const label of LABELS)
    pairing.accept(propose(pairing.free(olds), pairing.free(news), label).filter(([old, now]) => isSameNode(old, now)));
  return pairing;
}

/** Returns each node's partner, in both directions. */
export function recognise(allOld: readonly Sketch[], allNew: readonly Sketch[]): Map<Sketch, Sketch> {
  const pairing = new Pairing();
  const { partners } = pairing;
  // A name that is unique in the whole tree also says which use of a subtree is which.
  const hints = pairByLabels(new Pairing(), allOld, allNew).partners;
  const uses = [[allOld[0], allNew[0]]];
  for (const [oldRoot, newRoot] of uses) {
    const [olds, news] = [membersOf(oldRoot), membersOf(newRoot)];
    const isInUse = ({ id }: Sketch, root: Sketch): boolean => id >= root.id && id < root.end;
    const anchorOf = (node: Sketch): Sketch | undefined => {
      const partner = partners.get(node) ?? hints.get(node);
      return partner && isInUse(partner, allOld[node.id - 1] === node ? newRoot : oldRoot) ? partner : undefined;
    };
    pairByLabels(pairing, olds, news);
    const inEachRegion = (pair: (tops: readonly (readonly Sketch[])[]) => void): void => {
      pair([[oldRoot], [newRoot]]);
      for (const old of olds) {
        const now = partners.get(old);
        if (now?.children.length && !now.holdsTree) pair([old.children, now.children]);
      }
    };
    let anchored = pairByContents(pairing, olds, news, anchorOf);
    inEachRegion((tops) => pairBySurroundings(pairing, tops, anchored, true, SURE));
    anchored = pairByContents(pairing, olds, news, anchorOf);
    inEachRegion((tops) => {
      // Pairing a node takes all that is in it out of the running, so the leaves come last.
      for (const leaves of [false, true]) pairBySurroundings(pairing, tops, anchored, leaves, LIKELY);
    });
    for (const old of olds) {
      const now = partners.get(old);
      if (now?.holdsTree) uses.push([old.children[0], now.children[0]]);
    }
  }
  return partners;
}
