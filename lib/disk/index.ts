import { fileURLToPath } from 'node:url';
import type { BehaviorTree, BuildOptions } from '../core.js';
import { type Leaves, throwParseError, toTree } from '../formats/loaders.js';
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
