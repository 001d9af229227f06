import { read, type State, write } from '../compiler/state.js';
import { Op, type Step, Trait } from '../compiler/step.js';
import type { AgentStatus } from '../definition/status.js';

/** By turns: a slot that the trial has written, and what was in it. Nothing that it calls can begin another trial. */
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
  // Each slot's first note has what it began with.
  for (let at = 0; at < writes && until > -Infinity; at += 2) {
    let first = 0;
    while (overwritten[first] !== overwritten[at]) first += 2;
    if (contentOf(agent, overwritten[at] | 0) !== overwritten[first + 1]) until = -Infinity;
  }
  for (; writes > 0; writes -= 2) {
    const slot = overwritten[writes - 2] | 0;
    if (slot < 0) agent.at = overwritten[writes - 1] | 0;
    else agent.slots[slot] = overwritten[writes - 1];
  }
  into[index] = until;
}
