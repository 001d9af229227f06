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

/**
 * Whether a duration that began at the time in a slot is over at `now`. It takes the slot because V8 does not inline a
 * call that is seldom made, and would box a fraction on its way in or out.
 */
export function isOver(slots: number[], slot: number, length: number, now: number): boolean {
  return now >= deadlineOf(slots[slot], length);
}

/** The same deadline on a clock that has been moved. */
export function shiftDeadline(deadline: number, from: number, to: number): number {
  const left = Math.max(0, deadline - from);
  return deadline + (to - from) - Math.max(0, slackAt(to, left) - slackAt(from, left));
}
