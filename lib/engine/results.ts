import { BadResult } from '../compiler/halting.js';
import type { Acting, TickContext } from '../compiler/state.js';
import type { Status } from '../definition/status.js';

/**
 * Runs one tick. Returns `undefined` if a function asked for its own agent to be halted. `entry` is always passed,
 * because V8 takes a slow path to call a function with fewer arguments than it declares.
 */
export type TickFunction = (agent: Acting, now: number, context: TickContext, entry: 0) => Status | undefined;

export function notAStatus(value: unknown): BadResult {
  return new BadResult('the result', '"success", "failure" or "running"', value);
}

export function notABoolean(value: unknown): BadResult {
  return new BadResult('the result', 'true or false', value);
}
