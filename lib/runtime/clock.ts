import { AMOUNT, mismatch } from '../definition/value-rule.js';

export function checkTime(now: number, last: number): void {
  if (Number.isFinite(now) && now >= last) return;
  const expects = `a finite game time${last > -Infinity ? ` of at least ${last}, the last one` : ''}`;
  throw new RangeError(`${mismatch('now', expects, now)}. To pass the time since the last frame, use advance(dt, ctx)`);
}

export function checkStep(delta: number, last: number): void {
  if (typeof delta !== 'number' || !(delta >= 0 && last + delta < Infinity)) {
    throw new RangeError(mismatch('the dt of advance', AMOUNT.expects, delta));
  }
}
