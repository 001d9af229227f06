/** The index of the last of the rising numbers that is at most `wanted`, from `low` on; `low - 1` if there is none. */
export function lastUpTo(numberAt: (index: number) => number, low: number, end: number, wanted: number): number {
  let [from, to] = [low, end];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (numberAt(middle) <= wanted) from = middle + 1;
    else to = middle;
  }
  return from - 1;
}

/** One value through the frames, as its changes. */
export class Track<T> {
  readonly frames: number[] = [];
  readonly values: T[] = [];

  set(frame: number, value: T): void {
    this.frames.push(frame);
    this.values.push(value);
  }

  /** Of the change that holds at that frame, or -1. */
  indexAt(frame: number): number {
    return lastUpTo((index) => this.frames[index], 0, this.frames.length, frame);
  }

  at(frame: number): T | undefined {
    return this.values[this.indexAt(frame)];
  }

  /** Drops the changes that no longer hold at that frame, once they are enough to be worth moving the rest. */
  forgetBefore(frame: number): void {
    const half = this.frames.length >> 1;
    if (this.frames[half] > frame) return;
    this.frames.splice(0, half);
    this.values.splice(0, half);
  }
}
