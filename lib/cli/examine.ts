import {
  BehaviorTree,
  BuildError,
  describeCause,
  describePath,
  describePosition,
  ParseError,
  type Position,
} from '../core.js';
import { assemble } from '../formats/assemble.js';
import { standIns } from '../formats/leaves.js';
import { parseFile } from '../node/files.js';

export interface Examined {
  /** Each as `file:line:column: message`, in the order of the text. */
  readonly problems: string[];
  /** The names that `leaves` must hold, each with what it is used as. */
  readonly needs: Map<string, Set<string>>;
  /** The tree, if there were no problems. It cannot be ticked. */
  readonly tree: BehaviorTree | undefined;
}

/** Loads a file without its leaves, and collects everything that is wrong with it. */
export function examine(file: string): Examined {
  const found = new Map<string, Position>();
  const needs = new Map<string, Set<string>>();
  const note = (message: string, position: Position = { file, line: 1, column: 1 }): void => {
    found.set(`${describePosition(position)}: ${message}`, position);
  };
  const noteParseError = (error: ParseError): void => note(error.reason, error);
  const supply = standIns((name, use) => needs.set(name, (needs.get(name) ?? new Set<string>()).add(use)));
  let tree: BehaviorTree | undefined;
  try {
    const root = assemble(parseFile(file, noteParseError), supply, ({ message, path, position }) =>
      note(path.length ? `${describePath(path)}: ${message}` : message, position),
    );
    if (root && !found.size) tree = new BehaviorTree(root);
  } catch (error) {
    if (error instanceof ParseError) noteParseError(error);
    else note(error instanceof BuildError ? error.message : `cannot read the file: ${describeCause(error)}`);
  }
  const problems = [...found].sort(
    ([, one], [, other]) =>
      (one.file ?? '').localeCompare(other.file ?? '') || one.line - other.line || one.column - other.column,
  );
  return { problems: problems.map(([line]) => line), needs, tree };
}
