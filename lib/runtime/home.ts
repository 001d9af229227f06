import type { Fault } from '../compiler/halting.js';
import type { AgentState } from './agent.js';
import type { Program } from './program.js';

/**
 * What an agent has besides its own state. Agents share their program's, until one needs a rare field for itself.
 * An agent holds only the function `open`, so a store that proxies or freezes the agent reaches nothing that is shared.
 */
export class Home {
  readonly open = (): Home => this;
  program: Program;
  /** For `observe`. The list is replaced and never changed, so a listener may attach or detach while it is called. */
  watchers: readonly unknown[] = [];
  /** A reset that one of the agent's own functions has asked for. */
  reset: { readonly isSeeded: boolean } | undefined = undefined;
  /** Rejections that the next tick or halt must report. */
  faults: Fault[] | undefined = undefined;

  constructor(program: Program) {
    this.program = program;
  }
}

/** A home that no other agent has. */
export function ownHome(agent: AgentState): Home {
  const { program } = agent.home();
  if (agent.home === program.home.open) agent.home = new Home(program).open;
  return agent.home();
}
