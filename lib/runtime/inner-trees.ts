import { type Extent, isRoot } from '../builder/extent.js';
import { switchesOf } from '../builder/switch-names.js';
import type { Commons } from '../compiler/commons.js';
import type { Blueprint } from '../compiler/compile.js';
import { valuesOf } from '../compiler/descriptor.js';
import { expand } from '../compiler/expand.js';
import type { Host } from '../compiler/frames.js';
import { BuildError } from '../definition/errors.js';
import { MAX_DEPTH, MAX_NODES, TOO_DEEP, TOO_LARGE } from '../definition/limits.js';
import type { NodeDefinition } from '../definition/node.js';
import { isObject } from '../definition/text.js';
import { mismatch } from '../definition/value-rule.js';

function rootOf(tree: unknown): NodeDefinition | undefined {
  return isObject(tree) && isRoot(tree.root) ? tree.root : undefined;
}

function declare(root: NodeDefinition | undefined, commons: Commons): void {
  if (!root || commons.explored.has(root)) return;
  commons.explored.add(root);
  for (const { node, kind } of expand(root)) {
    commons.innerNames.add(node.name);
    kind.declare?.(valuesOf(node, kind.options), commons);
  }
  for (const [name, isOn] of switchesOf(root)) commons.innerSwitch(name).isOn ??= isOn;
}

/** Takes note of the names in all trees that dynamic subtrees could run now, whether or not they have yet. */
export function explore(commons: Commons): Commons {
  if (commons.catalogues.size)
    for (const trees of commons.catalogues) for (const tree of trees.values()) declare(rootOf(tree), commons);
  return commons;
}

/** The limits count an inner tree together with all the trees that it runs in. */
export function innerBlueprint(tree: unknown, host: Host): Pick<Blueprint, 'root' | 'switches' | 'host'> {
  const root = rootOf(tree);
  if (!root) throw new BuildError(mismatch('each of its trees', 'a built tree', tree));
  let { nodes, depth } = root.extent as Extent;
  for (let around: Host | undefined = host; around; around = around.site.plan.host)
    nodes += around.site.plan.sites.length;
  depth += host.site.path.length;
  if (depth > MAX_DEPTH || nodes > MAX_NODES) throw new BuildError(depth > MAX_DEPTH ? TOO_DEEP : TOO_LARGE);
  declare(root, host.site.plan.commons);
  return { root, switches: switchesOf(root), host };
}
