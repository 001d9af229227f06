import { labelOf, type Sketch } from './edition.js';

export type Pair = readonly [old: Sketch, now: Sketch];

/** What a node is known by in one attempt at pairing, if by anything. */
export type Signature = (node: Sketch, isOld: boolean) => unknown;

/** Pairs the nodes that are alone with their signature on each side; or `inOrder`, as many on one side as on the other. */
export function propose(
  olds: readonly Sketch[],
  news: readonly Sketch[],
  signature: Signature,
  inOrder = false,
): Pair[] {
  const groups = new Map<unknown, [Sketch[], Sketch[]]>();
  for (const [side, nodes] of olds.length && news.length ? [olds, news].entries() : []) {
    for (const node of nodes) {
      const known = signature(node, !side);
      if (known === undefined) continue;
      const key = `${node.type} ${known}`;
      if (!groups.has(key)) groups.set(key, [[], []]);
      groups.get(key)?.[side].push(node);
    }
  }
  return [...groups.values()].flatMap(([before, after]) =>
    before.length === after.length && (inOrder || before.length === 1)
      ? before.map((old, index): Pair => [old, after[index]])
      : [],
  );
}

/** The nodes of two editions that have been found to stand in each other's place. */
export class Pairing {
  /** In both directions. */
  readonly partners = new Map<Sketch, Sketch>();

  free(nodes: readonly Sketch[]): Sketch[] {
    return nodes.filter((node) => !this.partners.has(node));
  }

  /** Takes the pairs that no other pair among them contradicts. */
  accept(pairs: readonly Pair[]): void {
    const claims = new Map<Sketch, Sketch | undefined>();
    for (const [old, now] of pairs)
      for (const [node, other] of [
        [old, now],
        [now, old],
      ])
        claims.set(node, claims.has(node) && claims.get(node) !== other ? undefined : other);
    for (const [old, now] of pairs) if (claims.get(old) && claims.get(now)) this.partners.set(old, now).set(now, old);
  }
}

/** Nodes are first paired with their namesakes, and then with any of their type, as one that was renamed still holds its place. */
export const CLASSES: readonly ((node: Sketch) => string)[] = [(node) => JSON.stringify(labelOf(node) ?? 0), () => ''];

/** Whether two nodes that stand in each other's place are one node, and not one that has taken the other's place. */
export function isSameNode(old: Sketch, now: Sketch): boolean {
  if (old.key !== undefined && now.key !== undefined) return old.key === now.key;
  return (labelOf(old) ?? labelOf(now)) === (labelOf(now) ?? labelOf(old)) || old.name === now.name;
}
