import { fileURLToPath } from 'node:url';
import type { BehaviorTree, BuildOptions } from '../core.js';
import type { Leaves } from '../formats/document.js';
import { toTree } from '../formats/load.js';
import { throwParseError } from '../formats/source.js';
import { parseFile } from './files.js';

/**
 * Reads a `.bt` or `.json` file, synchronously. An import is looked for beside the file that has it,
 * and then in the working directory.
 */
export function loadTree<TContext = unknown>(
  path: string | URL,
  leaves: Leaves<TContext> = {},
  options?: BuildOptions<TContext>,
): BehaviorTree<TContext> {
  return toTree(parseFile(typeof path === 'string' ? path : fileURLToPath(path), throwParseError), leaves, options);
}
