import { Fault, faultAt, haltEverything } from '../compiler/halting.js';
import { innermostRunning } from '../compiler/plan.js';
import type { CompiledSite, Site } from '../compiler/site.js';
import type { TickContext } from '../compiler/state.js';
import type { ResetOptions } from '../definition/agent.js';
import { TickError } from '../definition/errors.js';
import type { Status } from '../definition/status.js';
import type { AgentState } from './agent.js';
import { ownHome } from './home.js';
import { isBusy, Phase, refuseIfSaving } from './phase.js';
import { askToReset, forget, takeReset } from './resetting.js';

/** Halts everything, resets if anyone asked for that, and returns the first error that a `stop` threw. */
function stop(
  agent: AgentState,
  context: unknown,
  current: CompiledSite | undefined,
  reset?: ResetOptions,
): Fault | undefined {
  const phaseAfter = current ? Phase.Idle : agent.phase;
  const resetBefore = takeReset(agent);
  // Any node's id marks the agent as busy, so that a `stop` cannot tick it.
  agent.phase = 1;
  const fault = haltEverything(agent.home().program.plan, context as TickContext, agent, current);
  const resetByStop = takeReset(agent);
  agent.phase = phaseAfter;
  agent.status = 'ready';
  if (reset) forget(agent, reset.seed);
  resetBefore?.();
  resetByStop?.();
  return fault;
}

function errorOf({ site, cause }: Fault): TickError {
  return new TickError(site.path, cause);
}

/** Gives the faults to `onError`, or throws the first. */
function report(agent: AgentState, context: unknown, faults: readonly (Fault | undefined)[]): void {
  const { onError } = agent.home().program.settings;
  for (const fault of faults) {
    if (!fault) continue;
    agent.watch(fault.result, fault.site, context);
    if (!onError) throw errorOf(fault);
    onError(errorOf(fault), context, agent);
  }
}

function takeFaults(agent: AgentState): Fault[] {
  const home = agent.home();
  const { faults = [] } = home;
  home.faults = undefined;
  return faults;
}

function siteBeingTicked(agent: AgentState): CompiledSite {
  const { plan } = agent.home().program;
  return plan.site(Math.abs(agent.phase)) ?? plan.site(1);
}

/** `agent.halt` and `agent.reset`. Called from one of the agent's own functions, it only leaves a request. */
export function halt(agent: AgentState, context: unknown, reset: ResetOptions | undefined): void {
  if (isBusy(agent.phase)) {
    refuseIfSaving(agent.phase, reset ? 'reset' : 'halt');
    agent.phase = -Math.abs(agent.phase);
    if (reset) askToReset(agent, reset.seed);
    return;
  }
  const fault = stop(agent, context, undefined, reset);
  if (fault || agent.home().faults) report(agent, context, [...takeFaults(agent), fault]);
}

/** Ends a tick in which a function asked for a halt, or threw the one thing in `thrown`. */
export function cutShort(agent: AgentState, context: unknown, thrown: unknown[]): Status {
  const current = siteBeingTicked(agent);
  const whileStopping = stop(agent, context, current);
  const fault = thrown.length ? faultAt(current, thrown[0]) : whileStopping;
  if (fault) agent.status = 'error';
  report(agent, context, [fault]);
  return 'failure';
}

/** Stands in for the first tick after a promise has been rejected. */
export function failLate(agent: AgentState, context: unknown): Status {
  agent.phase = Phase.Idle;
  stop(agent, context, undefined);
  agent.status = 'error';
  report(agent, context, takeFaults(agent));
  return 'failure';
}

/** Makes the promise's rejection an error of the node whose function returned it. */
export function watch(agent: AgentState, promise: Promise<unknown>, source: Site | undefined, context: unknown): void {
  const site = source ?? siteBeingTicked(agent);
  promise.catch((cause) => {
    const fault = new Fault(site, cause);
    const { settings, plan } = agent.home().program;
    // With nothing to stop there is no need to wait for a tick, which may never come.
    if (settings.onError && !innermostRunning(plan, agent).length) {
      report(agent, context, [fault]);
      return;
    }
    const home = ownHome(agent);
    home.faults = [...(home.faults ?? []), fault];
    if (agent.status === 'ready') console.error('tickwood: an error after the agent was halted', errorOf(fault));
  });
}
