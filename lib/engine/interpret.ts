import type { Status } from '../definition/status.js';
import { read, type State, write } from '../graph/state.js';
import { Kind, type Step } from '../graph/step.js';
import { notABoolean, notAStatus } from './results.js';

/** Runs one tick by walking the steps. Returns what a `TickFunction` does. */
export function interpret(entry: Step, agent: State, now: number, context: unknown): Status | undefined {
  let step = entry;
  for (;;) {
    const { kind } = step;
    if (kind <= Kind.Run) {
      const { action, owner } = step;
      agent.phase = owner;
      const result = action(now, context, agent);
      if (agent.phase !== owner) return undefined;
      if (kind === Kind.Test) {
        if (result === true) step = step.next;
        else if (result === false) step = step.otherwise;
        else throw notABoolean(result);
      } else if (kind === Kind.Run || result === 'success') step = step.next;
      else if (result === 'running') step = step.running;
      else if (result === 'failure') step = step.otherwise;
      else if (step.takesBooleans && typeof result === 'boolean') step = result ? step.next : step.otherwise;
      else throw notAStatus(result);
    } else if (kind === Kind.Set) {
      write(agent, step.slot, step.low);
      step = step.next;
    } else if (kind === Kind.Return) {
      return step.status;
    } else {
      const value = read(agent, step.slot);
      if (kind === Kind.Range) step = value >= step.low && value < step.high ? step.next : step.otherwise;
      else {
        const index = value - step.low;
        step = index >= 0 && index < step.targets.length ? step.targets[index] : step.otherwise;
      }
    }
  }
}
