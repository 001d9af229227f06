// Works out which nodes of two editions of a tree stand in each other's place. It would rather not say than guess.
import { pairByContents } from './by-contents.js';
import { pairBySurroundings } from './by-surroundings.js';
import type { Sketch } from './edition.js';
import { isSameNode, labelOf, Pairing, propose, type Signature } from './pairing.js';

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
    const anchored = pairByContents(pairing, olds, news, anchorOf);
    pairBySurroundings(pairing, [oldRoot], [newRoot], anchored);
    for (const old of olds) {
      const now = partners.get(old);
      if (now?.holdsTree) uses.push([old.children[0], now.children[0]]);
      else if (now?.children.length) pairBySurroundings(pairing, old.children, now.children, anchored);
    }
  }
  return partners;
}
