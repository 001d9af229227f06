export interface Point {
  x: number;
  y: number;
}

export function distance(from: Point, to: Point): number {
  return Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
}

/** Moves `mover` up to `step` towards `goal`. Returns whether it has arrived. */
export function stepTowards(mover: Point, goal: Point, step: number): boolean {
  const left = distance(mover, goal);
  const share = left <= step ? 1 : step / left;
  mover.x += (goal.x - mover.x) * share;
  mover.y += (goal.y - mover.y) * share;
  return share === 1;
}

export function nearest<T extends Point>(from: Point, candidates: readonly T[], within: number): T | undefined {
  let best: T | undefined;
  let least = within;
  for (const candidate of candidates) {
    const away = distance(from, candidate);
    if (away < least) {
      best = candidate;
      least = away;
    }
  }
  return best;
}
