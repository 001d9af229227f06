/** What a node reports for one tick. */
export type Status = 'success' | 'failure' | 'running';

/** The three statuses by name. The strings themselves work just as well. */
export const Status = Object.freeze({
  /** The node has finished and did its job. */
  Success: 'success',
  /** The node has finished and could not do its job. */
  Failure: 'failure',
  /** The node wants another tick. */
  Running: 'running',
} as const);

/** A status that ends a run. */
export type Result = 'success' | 'failure';

/** How an activity ended: with a result, or `'aborted'` because it was halted. */
export type Outcome = Result | 'aborted';

/** An agent's last status; `'ready'` when it is new, halted or reset, and `'error'` after a tick that failed with one. */
export type AgentStatus = Status | 'ready' | 'error';
