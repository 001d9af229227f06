import type { Callback } from '../definition/callbacks.js';

/** What every node takes. */
export interface NodeOptions<TContext> {
  /** Shown in paths, errors and pictures, and used to switch the node. */
  name?: string | undefined;
  /** Makes the nodes of this name switchable, and says how they start. */
  enabled?: boolean | undefined;
  /** For a child of `random`: its share of the picks. The default is 1. */
  weight?: number | Callback<TContext, number> | undefined;
  /** Needed by each child of `utility`: how much it wants to run. At 0 or less it does not. */
  score?: Callback<TContext, number> | undefined;
}

/** Options of `sequence`, `selector` and the four loops. */
export interface OrderOptions<TContext> extends NodeOptions<TContext> {
  /** Takes the children in a fresh random order on each run. */
  shuffle?: boolean | undefined;
  /** After a halt, begins the next run at the child that it had reached. */
  keepPlace?: boolean | undefined;
  /** With `false`, its parent succeeds at once while it is running, and leaves it running. For Kiwi AI Tree's trees. */
  runsParent?: boolean | undefined;
}

/** Options of `untilSuccess` and `untilFailure`. */
export interface UntilOptions<TContext> extends OrderOptions<TContext> {
  /** After this many child ticks it is running, and goes on in the next tick. The default is 10,000. */
  maxPerTick?: number | undefined;
}

/** Options of `parallel`. */
export interface ParallelOptions<TContext> extends NodeOptions<TContext> {
  /** How many children must succeed. The default is all of them. */
  successes?: number | undefined;
}

/** Options of `reactiveParallel`. */
export interface ReactiveParallelOptions<TContext> extends ParallelOptions<TContext> {
  /** In place of `successes`: returns the last result that is not success, or else success. */
  verdict?: 'last' | undefined;
}

/** Options of `utility`. */
export interface UtilityOptions<TContext> extends NodeOptions<TContext> {
  /** Added to the running child's score, so that close scores do not make it dither. The default is 0. */
  stickiness?: number | undefined;
}

/** Options of `cooldown`. */
export interface CooldownOptions<TContext> extends NodeOptions<TContext> {
  /** What starts it: the child's `'success'` (the default), or any `'exit'`, a failure or a halt too. */
  after?: 'success' | 'exit' | undefined;
}

/** Options of `counter`. */
export interface CounterOptions<TContext> extends NodeOptions<TContext> {
  /** With `false`, the count carries over from one tick of the agent to the next. */
  resetEachTick?: boolean | undefined;
}

/** Options of `doAsync` and `coroutine`. */
export interface RestartOptions<TContext> extends NodeOptions<TContext> {
  /** Allows snapshots of the tree's agents: if this node was running, it begins again after loading. */
  restartOnLoad?: boolean | undefined;
}

/** Options of a `subtree` that was written for another context. */
export interface MappingOptions<TContext, TInner> extends NodeOptions<TContext> {
  /** Gives the subtree's nodes their context. It runs on each tick that reaches them; a `stop` gets what its `start` got. */
  context: (context: TContext) => TInner;
}
