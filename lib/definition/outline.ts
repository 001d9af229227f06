import { BuildError, type Path } from './errors.js';
import { copyHooks } from './hooks.js';
import { type Extent, extentOf, include, limitPassed } from './limits.js';
import { labelOf, leavesParent, type NodeDefinition, type Origin } from './node.js';
import { NODE_TABLE, type NodeType } from './node-table.js';
import { isObject } from './text.js';
import { checkOptions, mismatch, type Report } from './value-rule.js';

/** Told of each mistake. The builder throws at the first; a file checker goes on and collects them all. */
export type Complain = (message: string, path: Path, option?: string, node?: NodeDefinition) => void;

export const throwBuildError: Complain = (message, path) => {
  throw new BuildError(message, path);
};

interface Draft extends NodeDefinition {
  readonly children: NodeDefinition[];
  [option: string]: unknown;
}

/** Puts frozen definitions together, top down, and validates them. Every way of making a tree goes through it. */
export class Outline {
  readonly #open: Draft[] = [];
  readonly #complain: Complain;
  #extent: Extent = { nodes: 0, depth: 0, subtrees: 0, subtreeDepth: 0 };
  #root: NodeDefinition | undefined;

  constructor(complain: Complain = throwBuildError) {
    this.#complain = complain;
  }

  get depth(): number {
    return this.#open.length;
  }

  /** The path of the innermost open node, or of a child that it is being given. */
  path(...child: Pick<NodeDefinition, 'type' | 'name'>[]): Path {
    return [...this.#open, ...child].map(labelOf);
  }

  /** Adds a node under the innermost open one. If it takes children, it stays open until `end`. */
  add(type: NodeType, options: Record<string, unknown>, origin?: Origin): NodeDefinition {
    const shape = NODE_TABLE[type];
    const parent = this.#open.at(-1);
    const node: Draft = { type, name: options.name as string | undefined, children: [] };
    const report: Report = (message, option) => this.#complain(message, this.path(node), option, node);

    if (origin) Object.defineProperty(node, 'origin', { value: origin });
    checkOptions(options, shape.options, report);
    copyOptions(node, options, report);
    if (!parent && this.#root) report('a tree has one root; put its top nodes in a sequence or a selector');
    checkPlace(node, parent, report);
    const extent = include({ ...this.#extent }, extentOf(node), this.#open.length);
    const limit = limitPassed(extent);
    if (limit) {
      // Not even a checker may go on past a limit.
      report(limit);
      throw new BuildError(limit, this.path(node));
    }

    this.#extent = extent;
    this.#root ??= node;
    parent?.children.push(node);
    if (shape.children === 'none') freeze(node);
    else this.#open.push(node);
    return node;
  }

  end(): void {
    const node = this.#open.at(-1);
    if (!node) throw new BuildError('nothing is open: remove this .end()', this.#root && this.path(this.#root));
    checkChildren(node, (message, option) => this.#complain(message, this.path(), option, node));
    freeze(node);
    this.#open.pop();
  }

  finish(): NodeDefinition {
    if (this.#open.length) throw new BuildError('this node is still open: add .end()', this.path());
    if (!this.#root) throw new BuildError('the tree is empty');
    return this.#root;
  }
}

function freeze(node: Draft): void {
  Object.freeze(Object.freeze(node).children);
}

function copyOptions(node: Draft, options: Record<string, unknown>, report: Report): void {
  const shape = NODE_TABLE[node.type];
  for (const key in shape.options) {
    const value = options[key] ?? (shape.leading.includes(key) ? shape.options[key].default : undefined);
    if (value === undefined) continue;
    if (Array.isArray(value)) node[key] = Object.freeze([...value]);
    else if (!isObject(value)) node[key] = value;
    else if (key === 'hooks') node.hooks = copyHooks(value, node.type === 'task', report);
    else if (key === 'tree') {
      if (isObject(value.root) && Object.isFrozen(value.root) && Array.isArray(value.root.children))
        node.children.push(value.root as NodeDefinition);
      else report(mismatch(key, shape.options.tree.expects, value), key);
    }
  }
  if (node.enabled !== undefined && node.name === undefined) report('enabled needs a name to switch it by', 'enabled');
  if (node.verdict && node.successes) report('give successes or verdict, not both', 'verdict');
  if (node.runsParent === false && node.keepPlace === false) report('runsParent: false implies keepPlace', 'keepPlace');
}

function checkPlace(node: NodeDefinition, parent: NodeDefinition | undefined, report: Report): void {
  const under = parent?.type;
  if (node.weight !== undefined && under !== 'random') report('weight is for a child of random', 'weight');
  if (node.score !== undefined && under !== 'utility') report('score is for a child of utility', 'score');
  if (node.score === undefined && under === 'utility') report('a child of utility needs a score');
  if (!parent) return;
  const { children, options } = NODE_TABLE[parent.type];
  if (children === 'one' && parent.children.length) report(`${under} takes one child, and this is another`);
  if (leavesParent(node) && !options.runsParent && under !== 'inverter') {
    report('runsParent: false needs a sequence, selector, loop or inverter as its parent', 'runsParent');
  }
}

function checkChildren(node: NodeDefinition, report: Report): void {
  const { length } = node.children;
  if (!length && NODE_TABLE[node.type].children !== 'any') report(`${node.type} needs a child`);
  if ((node.successes as number) > length) {
    report(mismatch('successes', `at most the number of children (${length})`, node.successes), 'successes');
  }
}
