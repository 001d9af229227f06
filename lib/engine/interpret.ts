import type { Status } from '../definition/status.js';
import { read, type State, write } from '../graph/state.js';
import { Kind, type Step } from '../graph/step.js';
import { notABoolean, notAStatus } from './results.js';

/**
 * Runs one tick by walking the steps. Returns what a `TickFunction` does. It is one function, and too long for V8
 * to inline, on purpose: inlined into a game's loop during the warm-up, it would go on slowing that loop afterwards.
 */
export function interpret(entry: Step, agent: State, now: number, context: unknown): Status | undefined {
  let step = entry;
  for (let walked = 0; ; walked++) {
    switch (step.kind) {
      case Kind.Call: {
        const { action, owner } = step;
        agent.phase = owner;
        const status = action(now, context, agent);
        if (agent.phase !== owner) return undefined;
        if (status === 'success') step = step.next;
        else if (status === 'running') step = step.running;
        else if (status === 'failure') step = step.otherwise;
        else if (step.takesBooleans && typeof status === 'boolean') step = status ? step.next : step.otherwise;
        else throw notAStatus(status);
        break;
      }
      case Kind.Test: {
        const { action, owner } = step;
        agent.phase = owner;
        const answer = action(now, context, agent);
        if (agent.phase !== owner) return undefined;
        if (answer === true) step = step.next;
        else if (answer === false) step = step.otherwise;
        else throw notABoolean(answer);
        break;
      }
      case Kind.Run: {
        const { action, owner } = step;
        agent.phase = owner;
        const result = action(now, context, agent);
        if (owner && typeof result === 'object') agent.watch(result, undefined, context);
        if (agent.phase !== owner) return undefined;
        step = step.next;
        break;
      }
      case Kind.Set:
        write(agent, step.slot, step.low);
        step = step.next;
        break;
      case Kind.Range: {
        const value = read(agent, step.slot);
        step = value >= step.low && value < step.high ? step.next : step.otherwise;
        break;
      }
      case Kind.Jump: {
        const index = read(agent, step.slot) - step.low;
        step = index >= 0 && index < step.targets.length ? step.targets[index] : step.otherwise;
        break;
      }
      default:
        step.walked = walked;
        return step.status;
    }
  }
}
