import type { AgentState } from './agent.js';
import { ownHome } from './home.js';
import { Phase } from './phase.js';
import { seedStream } from './random.js';

/** Makes a halted agent as new. */
export function forget(agent: AgentState, seed: number | undefined): void {
  const { slots } = agent.home().program.plan;
  agent.phase = Phase.Unstarted;
  agent.now = agent.delta = 0;
  for (let slot = 0; slot < slots.length; slot++) agent.slots[slot] = slots[slot];
  if (seed !== undefined) seedStream(agent, seed);
}

/** The slots that the agent's own methods read and write. */
function outerSlotsOf(agent: AgentState): number[] {
  return [...agent.home().program.plan.switches.byName.values()].flat();
}

/**
 * A reset from one of the agent's own functions must wait for that to return. What the function can see and
 * set is reset at once, though, so that whatever it does next is done to the new life and not to the old.
 */
export function askToReset(agent: AgentState, seed: number | undefined): void {
  const home = ownHome(agent);
  home.reset = { isSeeded: seed !== undefined || !!home.reset?.isSeeded };
  for (const slot of outerSlotsOf(agent)) agent.slots[slot] = home.program.plan.slots[slot];
  if (seed !== undefined) seedStream(agent, seed);
}

/** If a reset has been asked for, returns the function that completes it, whatever stops do in between. */
export function takeReset(agent: AgentState): (() => void) | undefined {
  const home = agent.home();
  const { reset } = home;
  if (!reset) return undefined;
  home.reset = undefined;
  const kept = outerSlotsOf(agent).map((slot) => [slot, agent.slots[slot]]);
  const { randomKey, randomCount } = agent;
  return () => {
    forget(agent, undefined);
    for (const [slot, value] of kept) agent.slots[slot] = value;
    if (reset.isSeeded) Object.assign(agent, { randomKey, randomCount });
  };
}
