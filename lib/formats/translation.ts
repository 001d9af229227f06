import { BuildError, checkOptions, isObject, MAX_DEPTH, MAX_NODES, oneOf, TOO_DEEP, TOO_LARGE } from '../core.js';
import type { ValueRules } from '../definition/value-rule.js';
import { FORMAT_VERSION, type TreeNode } from './document.js';
import { type OnProblem, positionOf } from './problem.js';
import type { Parsed, Place } from './source.js';

/** The unit of the time that a game gives its ticks. */
export type TimeUnit = 'seconds' | 'milliseconds';

export const TIME_UNIT = oneOf<TimeUnit>('seconds', 'milliseconds');

/** Checks the options that are an importer's own. */
export function checkOwnOptions(options: object, rules: ValueRules): void {
  checkOptions(options, { timeUnit: TIME_UNIT, ...rules }, (message) => {
    throw new BuildError(message);
  });
}

export interface TranslationSettings {
  readonly timeUnit: TimeUnit | undefined;
  /** How the user can give the unit. */
  readonly unitOption: string;
  readonly onProblem: OnProblem;
}

/** Another library's tree on its way to being a document of ours, whose nodes keep their places in the text. */
export class Translation {
  readonly #settings: TranslationSettings;
  readonly #places = new Map<unknown, Place>();
  readonly #path: string[] = [];
  #nodes = 0;

  constructor(settings: TranslationSettings) {
    this.#settings = settings;
  }

  /** Takes note of where a text's parts are, and returns its document. */
  read({ document, places = new Map() }: Parsed): unknown {
    for (const [written, place] of places) this.#places.set(written, place);
    return document;
  }

  /** Returns a node that stands in for the one at fault, so that checking can go on. */
  report(message: string, written?: unknown, key?: string): TreeNode {
    const position = positionOf(this.#places.get(written), key);
    this.#settings.onProblem({ message, path: [...this.#path], position });
    return { type: 'failure' };
  }

  /** Translates one node, and refuses to go past the limits. */
  within(label: string, written: unknown, translate: () => TreeNode): TreeNode {
    // `subtree` nodes and named roots are counted apart, and the builder has the last word.
    const limit = this.#path.push(label) > MAX_DEPTH + 1 ? TOO_DEEP : ++this.#nodes > 3 * MAX_NODES && TOO_LARGE;
    if (limit) {
      this.report(limit, written);
      throw new BuildError(limit, this.#path);
    }
    const node = this.placed(translate(), written);
    this.#path.pop();
    return node;
  }

  /** Has the builder's complaints about the node point at what it was made from. */
  placed(node: TreeNode, written: unknown): TreeNode {
    const place = isObject(written) && !this.#places.has(node) ? this.#places.get(written) : undefined;
    if (place) this.#places.set(node, place);
    return node;
  }

  inGameTime(milliseconds: number, written: unknown): number {
    const { timeUnit, unitOption } = this.#settings;
    if (!timeUnit)
      this.report(
        `its duration is in milliseconds, so ${unitOption} must say what the game's ticks are in: ${TIME_UNIT.expects}`,
        written,
      );
    return timeUnit === 'seconds' ? milliseconds / 1000 : milliseconds;
  }

  finish(root: TreeNode, subtrees: ReadonlyMap<string, TreeNode>): Parsed {
    const document = {
      version: FORMAT_VERSION,
      root,
      ...(subtrees.size > 0 && { subtrees: Object.fromEntries(subtrees) }),
    };
    return { document, places: this.#places };
  }
}
