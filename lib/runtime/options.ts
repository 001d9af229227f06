import type { OwnAgent } from '../definition/callbacks.js';
import type { TickError } from '../definition/errors.js';
import type { Snapshot } from '../definition/snapshot.js';

/** Options of `.build()` and of the loaders. */
export interface BuildOptions<TContext> {
  /**
   * `'auto'` (the default) interprets the tree, and generates code once it is hot if the host allows that.
   * `'interpreted'` never generates code. `'compiled'` does so at once, and throws where the host forbids it.
   */
  engine?: 'auto' | 'interpreted' | 'compiled' | undefined;
  /** Takes the errors that would otherwise be thrown. The tick that had one returns failure. */
  onError?: ((error: TickError, context: TContext, agent: OwnAgent<TContext>) => void) | undefined;
  /** Real milliseconds, for time loops and a crowd's `budget`. The default is `performance.now`. */
  clock?: (() => number) | undefined;
}

/** Options of `tree.createAgent` and `crowd.add`: a `seed` for a new agent, or a `snapshot` to load. */
export interface AgentOptions {
  /** Any finite number. Without one, the random stream is seeded unpredictably. */
  seed?: number | undefined;
  /** What `agent.snapshot()` returned, perhaps by way of JSON. */
  snapshot?: Snapshot | undefined;
  /** Shifts the loaded clock and every timer, so that the moment of saving becomes this one. */
  now?: number | undefined;
}

/** Options of `tree.createCrowd`. */
export interface CrowdOptions {
  /** Gives each agent that is added without a seed one of its own, the same in every run. */
  seed?: number | undefined;
  /** Ticks only an n-th of the agents on each call, so each is ticked on every n-th. The default is 1. */
  every?: number | undefined;
  /** Real milliseconds that a call may take. The next call goes on with the agents that were left. */
  budget?: number | undefined;
}
