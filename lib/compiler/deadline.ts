/**
 * On a large clock every step is rounded, so more must be forgiven: enough for 9,000 steps, but far less than one
 * step, and never so much that a clock of whole numbers would show it.
 */
function slackAt(now: number, length: number): number {
  return Math.min(Math.abs(now) * 1e-12, length * 1e-4, 0.5);
}

/** The moment at which a duration that begins at `now` is over. That is a little early, so that ten steps of 0.1 make 1. */
export function deadlineOf(now: number, length: number): number {
  return now + Math.min(length * (1 - 1e-9), length - slackAt(now, length));
}

/** The same deadline on a clock that has been moved. */
export function shiftDeadline(deadline: number, from: number, to: number): number {
  const left = Math.max(0, deadline - from);
  return deadline + (to - from) - Math.max(0, slackAt(to, left) - slackAt(from, left));
}
