import type { ResetOptions } from '../definition/agent.js';
import { TickError } from '../definition/errors.js';
import type { Status } from '../definition/status.js';
import { type Fault, faultAt, haltEverything } from '../graph/halting.js';
import type { Site } from '../graph/site.js';
import type { AgentState } from './agent.js';
import { isBusy, Phase } from './phase.js';
import { seedStream } from './random.js';

/** Resets that an agent's own functions asked for. They are too rare to give every agent a field. */
const pendingResets = new WeakMap<AgentState, ResetOptions>();

function forget(agent: AgentState, seed: number | undefined): void {
  const { slots } = agent.program.plan;
  agent.phase = Phase.Unstarted;
  agent.now = agent.delta = 0;
  for (let slot = 0; slot < slots.length; slot++) agent.slots[slot] = slots[slot];
  if (seed !== undefined) seedStream(agent, seed);
}

/** Halts everything, resets if anyone asked for that, and returns the first error that a `stop` threw. */
function stop(agent: AgentState, context: unknown, current: Site | undefined, reset?: ResetOptions): Fault | undefined {
  const phaseAfter = current ? Phase.Idle : agent.phase;
  // Any node's id marks the agent as busy, so that a `stop` cannot tick it.
  agent.phase = 1;
  const { plan } = agent.program;
  const fault = haltEverything(plan, context, agent, current);
  if (plan.detached.length) agent.held = plan.held.slice();
  const pending = current || agent.phase < 0 ? pendingResets.get(agent) : undefined;
  agent.phase = phaseAfter;
  agent.status = 'ready';
  if (pending) pendingResets.delete(agent);
  if (pending || reset) forget(agent, pending?.seed ?? reset?.seed);
  return fault;
}

function report(agent: AgentState, context: unknown, fault: Fault | undefined): void {
  if (!fault) return;
  const error = new TickError(fault.site.path, fault.cause);
  const { onError } = agent.program.settings;
  if (!onError) throw error;
  onError(error, context, agent);
}

/** `agent.halt` and `agent.reset`. Called from one of the agent's own functions, it only leaves a request. */
export function halt(agent: AgentState, context: unknown, reset: ResetOptions | undefined): void {
  if (isBusy(agent.phase)) {
    agent.phase = -Math.abs(agent.phase);
    if (reset) pendingResets.set(agent, { seed: reset.seed ?? pendingResets.get(agent)?.seed });
  } else report(agent, context, stop(agent, context, undefined, reset));
}

/** Ends a tick in which a function asked for a halt, or threw the one thing in `thrown`. */
export function cutShort(agent: AgentState, context: unknown, thrown: unknown[]): Status {
  const { plan } = agent.program;
  const current = plan.site(Math.abs(agent.phase)) ?? plan.site(1);
  const whileStopping = stop(agent, context, current);
  const fault = thrown.length ? faultAt(current, thrown[0]) : whileStopping;
  if (fault) agent.status = 'error';
  report(agent, context, fault);
  return 'failure';
}
