import type { NodeDefinition } from './node.js';

export const MAX_DEPTH = 500;
export const MAX_NODES = 100_000;

/** How large a branch is with its subtrees expanded. The `subtree` nodes themselves are counted apart. */
export interface Extent {
  nodes: number;
  depth: number;
  subtrees: number;
  subtreeDepth: number;
}

// Without this, measuring a subtree would cost its expanded size at each use.
const measured = new WeakMap<NodeDefinition, Extent>();

export function extentOf(node: NodeDefinition): Extent {
  const isSubtree = node.type === 'subtree';
  const extent: Extent = { nodes: 0, depth: 0, subtrees: 0, subtreeDepth: 0 };
  for (const child of node.children) {
    const inner = (isSubtree && measured.get(child)) || extentOf(child);
    if (isSubtree) measured.set(child, inner);
    include(extent, inner, 0);
  }
  extent[isSubtree ? 'subtrees' : 'nodes']++;
  extent[isSubtree ? 'subtreeDepth' : 'depth']++;
  return extent;
}

/** Adds a branch that hangs `level` nodes below the top of `total`. */
export function include(total: Extent, branch: Extent, level: number): Extent {
  total.nodes += branch.nodes;
  total.subtrees += branch.subtrees;
  total.depth = Math.max(total.depth, level + branch.depth);
  total.subtreeDepth = Math.max(total.subtreeDepth, branch.subtreeDepth);
  return total;
}

export const TOO_DEEP = `the tree is past the depth limit of ${MAX_DEPTH} levels`;
export const TOO_LARGE = 'the tree is past the size limit of 100,000 nodes';

export function limitPassed({ nodes, depth, subtrees, subtreeDepth }: Extent): string | undefined {
  if (Math.max(depth, subtreeDepth) > MAX_DEPTH) return TOO_DEEP;
  return Math.max(nodes, subtrees) > MAX_NODES ? TOO_LARGE : undefined;
}
