import { NUMBER, requireOptions } from '../definition/value-rule.js';
import { load } from '../saving/snapshot.js';
import { AgentState } from './agent.js';
import { shiftClock } from './clock.js';
import type { AgentOptions } from './options.js';
import type { Program } from './program.js';

const OPTIONS = { seed: NUMBER, snapshot: { expects: 'an object from agent.snapshot()' }, now: NUMBER };

/** Makes a new agent or loads one. `fallbackSeed` serves a new one whose options have no seed. */
export function spawn(program: Program, options: AgentOptions | undefined, fallbackSeed?: number): AgentState {
  if (options?.snapshot === undefined) {
    if (options !== undefined) requireOptions(options, OPTIONS);
    if (options?.now !== undefined)
      throw new RangeError(
        '"now" needs a snapshot, whose clock it shifts; a new agent takes the time of its first tick',
      );
    return new AgentState(program, options?.seed ?? fallbackSeed);
  }
  // Loading checks the snapshot itself, so that any trouble with it is a SnapshotError.
  requireOptions({ ...options, snapshot: undefined }, OPTIONS);
  if (options.seed !== undefined) throw new RangeError('"seed" is for a new agent; a snapshot holds its own stream');
  const agent = new AgentState(program, 0);
  load(agent, options.snapshot);
  if (options.now !== undefined) shiftClock(agent, options.now);
  return agent;
}
