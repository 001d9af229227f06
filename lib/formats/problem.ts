import { BuildError, describePosition, type Path, type Position } from '../core.js';
import type { Place } from './source.js';

/** A mistake in a document that is well formed. */
export interface Problem {
  readonly message: string;
  readonly path: Path;
  readonly position: Position | undefined;
  readonly cause?: unknown;
}

export type OnProblem = (problem: Problem) => void;

/** Where the key was written, or else the object that has it. */
export function positionOf(place: Place | undefined, key?: string): Position | undefined {
  return place?.source.positionAt(place.keys?.get(key as string) ?? place.offset);
}

export const throwProblem: OnProblem = ({ message, path, position, cause }) => {
  const where = position ? ` (${describePosition(position)})` : '';
  throw new BuildError(message + where, path, cause === undefined ? undefined : { cause });
};
