import { NUMBER, requireOptions, type ValueRule } from '../definition/value-rule.js';
import { AgentState } from './agent.js';
import type { AgentOptions } from './options.js';
import type { Program } from './program.js';
import { load, shiftClock } from './snapshot.js';

const SNAPSHOT: ValueRule = { expects: 'an object from agent.snapshot()', type: 'object' };
const NEW_AGENT = { seed: NUMBER, snapshot: SNAPSHOT };
const LOADED_AGENT = { now: NUMBER, snapshot: SNAPSHOT };

/** Makes a new agent or loads one. `fallbackSeed` serves a new one whose options have no seed. */
export function spawn(program: Program, options: AgentOptions | undefined, fallbackSeed?: number): AgentState {
  if (options?.snapshot === undefined) {
    if (options !== undefined) requireOptions(options, NEW_AGENT);
    return new AgentState(program, options?.seed ?? fallbackSeed);
  }
  // Loading checks the snapshot itself, so that any trouble with it is a SnapshotError.
  requireOptions({ ...options, snapshot: undefined }, LOADED_AGENT);
  const agent = new AgentState(program, 0);
  load(agent, options.snapshot);
  if (options.now !== undefined) shiftClock(agent, options.now);
  return agent;
}
