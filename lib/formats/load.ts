import {
  BehaviorTree,
  BuildError,
  type BuildOptions,
  describePosition,
  isObject,
  mismatch,
  type NodeDefinition,
} from '../core.js';
import { assemble } from './assemble.js';
import type { Leaves } from './document.js';
import { importerOf, storeOf } from './imports.js';
import { fromLeaves } from './leaves.js';
import { parseBt } from './parse-bt.js';
import { parseJson } from './parse-json.js';
import { type Parsed, Source, throwParseError } from './source.js';

/** Options of `fromBt`. */
export interface BtOptions<TContext> extends BuildOptions<TContext> {
  /** Returns the text of an import, or `undefined`. It is asked for the path beside the importer, then as written. */
  resolve?: ((path: string) => string | undefined) | undefined;
}

export function toTree<TContext>(
  parsed: Parsed,
  leaves: Leaves<TContext>,
  options?: BuildOptions<TContext>,
): BehaviorTree<TContext> {
  if (!isObject(leaves)) throw new BuildError(mismatch('leaves', 'an object', leaves));
  const root = assemble(parsed, fromLeaves(leaves), ({ message, path, position, cause }) => {
    const where = position ? ` (${describePosition(position)})` : '';
    throw new BuildError(message + where, path, cause === undefined ? undefined : { cause });
  });
  return new BehaviorTree(root as NodeDefinition, options);
}

/**
 * Builds a tree from a JSON document, parsed or as text. The text may have comments and trailing commas.
 * @example fromJSON<Bot>({ version: 1, root: { type: 'do', name: 'wave' } }, { wave: (tick, bot) => bot.wave() })
 */
export function fromJSON<TContext = unknown>(
  document: string | object,
  leaves: Leaves<TContext> = {},
  options?: BuildOptions<TContext>,
): BehaviorTree<TContext> {
  return toTree(
    typeof document === 'string' ? parseJson(new Source(document), throwParseError) : { document },
    leaves,
    options,
  );
}

/**
 * Builds a tree from PyBT's text.
 * @example fromBt<Bot>('? > hungry eat < wander !', methodsOf(Bot))
 */
export function fromBt<TContext = unknown>(
  text: string,
  leaves: Leaves<TContext> = {},
  options?: BtOptions<TContext>,
): BehaviorTree<TContext> {
  if (typeof text !== 'string') throw new BuildError(mismatch('the text of a tree', 'a string', text));
  const { resolve, ...buildOptions } = options ?? {};
  return toTree(parseBt(new Source(text), importerOf(storeOf(resolve)), throwParseError), leaves, buildOptions);
}
