import { read, type State, write } from '../compiler/state.js';
import { Op, type Step, Trait } from '../compiler/step.js';
import type { AgentStatus } from '../definition/status.js';

/** By turns: a slot that the trial has written, what was in it, and what it ends with. No trial begins inside another. */
const overwritten: number[] = [0.5];

interface Resting extends State {
  readonly status: AgentStatus;
  readonly time: number;
}

function contentOf(agent: State, slot: number): number {
  return slot < 0 ? agent.at : agent.slots[slot];
}

/**
 * Tries out the agent's next tick, and takes it back. If that tick would call none of the user's functions, change
 * nothing and end in the same status, so would all ticks before the earliest deadline that it looks at.
 * Puts that time in `into[index]`, where it needs no box, or else -Infinity.
 */
export function foresee(entry: Step, agent: Resting, into: Float64Array, index: number): void {
  const now = agent.time;
  let until = Infinity;
  let writes = 0;
  let step = entry;
  for (;;) {
    const { op, slot } = step;
    if (op === Op.Set) {
      overwritten[writes++] = slot;
      overwritten[writes++] = contentOf(agent, slot);
      overwritten[writes++] = 0;
      write(agent, slot, step.low);
      step = step.next;
    } else if (op === Op.Range || op === Op.Jump) step = step.after(read(agent, slot));
    else if (op === Op.Due) {
      const deadline = agent.slots[slot];
      if (now < deadline && deadline < until) until = deadline;
      step = now >= deadline ? step.next : step.otherwise;
    } else if (step.has(Trait.Harmless)) {
      const answer = step.action(0, undefined as never, agent as never);
      step =
        answer === 'running' ? step.running : answer === false || answer === 'failure' ? step.otherwise : step.next;
    } else break;
  }
  if (step.status !== agent.status) until = -Infinity;
  for (let at = 0; at < writes; at += 3) overwritten[at + 2] = contentOf(agent, overwritten[at] | 0);
  for (let at = writes - 3; at >= 0; at -= 3) {
    const slot = overwritten[at] | 0;
    if (slot < 0) agent.at = overwritten[at + 1] | 0;
    else agent.slots[slot] = overwritten[at + 1];
  }
  for (let at = 0; at < writes; at += 3)
    if (contentOf(agent, overwritten[at] | 0) !== overwritten[at + 2]) until = -Infinity;
  into[index] = until;
}
