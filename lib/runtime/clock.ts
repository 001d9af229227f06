import { AMOUNT, mismatch } from '../definition/value-rule.js';

/** `last` is undefined before a first tick, which may have any time. */
export function badTime(now: unknown, last: number | undefined): RangeError {
  const expects = `a finite game time${last === undefined ? '' : ` of at least ${last}, the last one`}`;
  return new RangeError(
    `${mismatch('now', expects, now)}. To pass the time since the last frame, use advance(dt, ctx)`,
  );
}

export function badStep(delta: unknown): RangeError {
  return new RangeError(mismatch('the dt of advance', AMOUNT.expects, delta));
}
