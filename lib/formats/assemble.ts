import {
  BehaviorTree,
  BuildError,
  describe,
  KINDS,
  MAX_DEPTH,
  mismatch,
  type NodeDefinition,
  type NodeType,
  Outline,
  type Path,
  type Position,
  switchesOf,
  TOO_DEEP,
} from '../core.js';
import { FORMAT_VERSION } from './document.js';
import { unknownName } from './hint.js';
import { type Supplier, standIns } from './leaves.js';
import {
  isWritten,
  KEYS_BY_TYPE,
  type ReportAt,
  readNode,
  reportUnknownKeys,
  strictnessOf,
  type Written,
} from './read-node.js';
import type { Parsed } from './source.js';

/** A mistake in a document that is well formed. */
export interface Problem {
  readonly message: string;
  readonly path: Path;
  readonly position: Position | undefined;
  readonly cause?: unknown;
}

const DOCUMENT_KEYS = ['version', 'strict', 'root', 'subtrees', '$schema'];
const NODE_TYPES = Object.keys(KINDS);
/** Each hint compares with every subtree's name, which a file full of mistakes could make quadratic. */
const MAX_SUBTREE_HINTS = 50;

/** One root being put together: the document's own, or a subtree's. */
interface Branch {
  readonly outline: Outline;
  /** The path of the `subtree` node that led here. */
  readonly above: Path;
}

/** Feeds a document to the builder's own validation, and says where in the text each problem is. */
class Assembler {
  readonly #places: Parsed['places'];
  readonly #onProblem: (problem: Problem) => void;
  readonly #writtenAs = new Map<NodeDefinition | undefined, Written>();
  readonly #subtrees = new Map<string, NodeDefinition>();
  readonly #inProgress: string[] = [];
  /** Entries for the `trees` of dynamic subtrees. They wait for the root, as such a tree may hold itself. */
  readonly #unlisted: (() => void)[] = [];
  readonly #built = new Map<NodeDefinition | undefined, BehaviorTree | undefined>();
  #hasProblems = false;
  #supply: Supplier;
  #writtenSubtrees: Written = {};
  /** The node being added, which `#writtenAs` does not know yet. */
  #current: unknown;
  #isMuted = false;
  #isStrict = false;
  #hintsLeft = MAX_SUBTREE_HINTS;

  constructor({ places }: Parsed, supply: Supplier, onProblem: (problem: Problem) => void) {
    this.#places = places;
    this.#supply = supply;
    this.#onProblem = onProblem;
  }

  assemble(document: unknown): NodeDefinition | undefined {
    if (!isWritten(document) || ArrayBuffer.isView(document))
      return this.#report(
        mismatch('a tree document', '{ "version": 1, "root": ... }, parsed or as a string', document),
        [],
      );
    const report: ReportAt = (message, key) => this.#report(message, [], document, key);
    if (document.version !== FORMAT_VERSION) {
      return report(mismatch('the format version', `${FORMAT_VERSION} for this release`, document.version), 'version');
    }
    reportUnknownKeys(document, DOCUMENT_KEYS, 'key', report);
    this.#isStrict = strictnessOf(document, false, report);
    const { subtrees = {} } = document;
    if (isWritten(subtrees)) this.#writtenSubtrees = subtrees;
    else report(mismatch('subtrees', 'an object', subtrees), 'subtrees');

    const root = this.#root(document, 'root', []);
    this.#checkSwitches(root);
    for (const list of this.#unlisted) list();
    // The unused ones must be sound too, but they need no leaves.
    this.#supply = standIns();
    this.#unlisted.length = 0;
    for (const name of Object.keys(this.#writtenSubtrees)) this.#subtree(name, [`subtrees.${name}`], undefined);
    for (const list of this.#unlisted) list();
    return root;
  }

  #checkSwitches(root: NodeDefinition, above: Path = []): void {
    switchesOf(root, (message, path, key, node) =>
      this.#report(message, [...above, ...path], this.#writtenAs.get(node), key),
    );
  }

  /** The `trees` of a dynamic subtree, written as `[{ "key": ..., "tree": ... }]`. */
  #catalogue(entries: readonly unknown[], path: Path, report: ReportAt): Map<unknown, unknown> {
    const trees = new Map<unknown, unknown>();
    for (const entry of entries) {
      const { key, tree } = isWritten(entry) ? entry : ({} as Written);
      if (typeof tree !== 'string' || (typeof key !== 'string' && typeof key !== 'number')) {
        report(
          mismatch('an entry of trees', '{ "key": a string or a number, "tree": a key of subtrees }', entry),
          'trees',
        );
        continue;
      }
      reportUnknownKeys(entry as Written, ['key', 'tree'], 'key', (message, at) =>
        this.#report(message, path, entry, at),
      );
      if (trees.has(key)) this.#report(`trees has the key ${describe(key)} twice`, path, entry, 'key');
      trees.set(key, undefined);
      this.#unlisted.push(() => {
        const root = this.#subtree(tree, path.slice(-1), entry);
        if (root && !this.#built.has(root)) {
          this.#checkSwitches(root, path);
          this.#built.set(root, this.#hasProblems ? undefined : new BehaviorTree(root));
        }
        trees.set(key, this.#built.get(root));
      });
    }
    return trees;
  }

  #report(message: string, path: Path, written?: unknown, key?: string, cause?: unknown): undefined {
    if (this.#isMuted) return;
    this.#hasProblems = true;
    const place = this.#places?.get(written);
    const position = place?.source.positionAt(place.keys?.get(key as string) ?? place.offset);
    this.#onProblem({ message, path, position, cause });
  }

  #root(holder: Written, key: string, above: Path): NodeDefinition {
    const outline = new Outline((message, path, option, node) =>
      this.#report(message, [...above, ...path], this.#writtenAs.get(node) ?? this.#current, option),
    );
    this.#add(holder[key], { outline, above }, holder, key);
    return outline.finish();
  }

  #subtree(name: string, path: Path, referrer: unknown): NodeDefinition | undefined {
    const report = (message: string): undefined => this.#report(message, path, referrer, 'tree');
    if (this.#subtrees.has(name)) return this.#subtrees.get(name);
    if (!Object.hasOwn(this.#writtenSubtrees, name)) {
      return report(unknownName('subtree', name, this.#hintsLeft-- > 0 ? Object.keys(this.#writtenSubtrees) : []));
    }
    if (this.#inProgress.includes(name)) {
      const cycle = [...this.#inProgress.slice(this.#inProgress.indexOf(name)), name];
      return report(`a cycle of subtrees: ${cycle.map(describe).join(' -> ')}`);
    }
    // Measuring a subtree has to wait until it is whole, so stop the descent here before the stack runs out.
    if (this.#inProgress.length > MAX_DEPTH || path.length > 2 * MAX_DEPTH) {
      report(TOO_DEEP);
      throw new BuildError(TOO_DEEP, path);
    }
    this.#inProgress.push(name);
    this.#subtrees.set(name, this.#root(this.#writtenSubtrees, name, path));
    this.#inProgress.pop();
    return this.#subtrees.get(name);
  }

  #add(written: unknown, branch: Branch, holder: Written, heldAt: string): void {
    const { outline } = branch;
    if (!isWritten(written)) {
      this.#report(
        mismatch(`a node in ${describe(heldAt)}`, 'an object with a type', written),
        [...branch.above, ...outline.path()],
        holder,
        heldAt,
      );
      this.#addStandIn(outline, {});
      return;
    }
    const type = written.type as NodeType;
    const name = written.name ?? written.call;
    const pathHere = (): Path => [
      ...branch.above,
      ...outline.path({ type: (typeof type === 'string' ? type : 'node') as NodeType, name: name as string }),
    ];
    const report: ReportAt = (message, key, cause) => this.#report(message, pathHere(), written, key, cause);

    const { children = [] } = written;
    if (!Array.isArray(children)) report(mismatch('children', 'an array', children), 'children');
    const childList: unknown[] = Array.isArray(children) ? children : [];
    if (KEYS_BY_TYPE.has(type)) {
      const isLeaf = KINDS[type].children === 'none';
      if (isLeaf && childList.length) report(`${type} takes no children`, 'children');
      this.#addKnown(written, outline, pathHere, report);
      if (isLeaf) return;
    } else {
      report(
        typeof type === 'string' ? unknownName('node type', type, NODE_TYPES) : mismatch('type', 'a node type', type),
        'type',
      );
      this.#addStandIn(outline, written, childList.length > 0);
      if (!childList.length) return;
    }
    for (const child of childList) this.#add(child, branch, written, 'children');
    outline.end();
  }

  /** Takes the place of a node that cannot be read, so that checking goes on without false alarms around it. */
  #addStandIn(outline: Outline, { name }: Written, hasChildren = false): void {
    this.#isMuted = true;
    outline.add(hasChildren ? 'sequence' : 'failure', { name });
    this.#isMuted = false;
  }

  #addKnown(written: Written, outline: Outline, pathHere: () => Path, report: ReportAt): void {
    const { type, options, origin } = readNode(written, this.#supply, this.#isStrict, report);
    if (KINDS[type].treeOption) {
      const { tree } = written;
      const root =
        typeof tree === 'string'
          ? this.#subtree(tree, pathHere(), written)
          : report(mismatch('tree', 'a key of subtrees', tree), 'tree');
      if (!root) {
        this.#addStandIn(outline, written);
        return;
      }
      options.tree = { root };
      origin.tree = { call: tree as string };
    }
    if (Array.isArray(options.trees)) {
      origin.listed = { call: 'trees', args: options.trees };
      options.trees = this.#catalogue(options.trees, pathHere(), report);
    }
    this.#current = written;
    this.#writtenAs.set(outline.add(type, options, origin), written);
  }
}

/** Returns the document's root. If `onProblem` returns, the root may be missing or hold stand-ins. */
export function assemble(
  parsed: Parsed,
  supply: Supplier,
  onProblem: (problem: Problem) => void,
): NodeDefinition | undefined {
  return new Assembler(parsed, supply, onProblem).assemble(parsed.document);
}
