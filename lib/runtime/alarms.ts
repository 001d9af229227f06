// Comparisons are added up here and not branched on, as the processor could not foresee which way they go.

import { grown } from './grown.js';

/** An enum, because a bundler turns constants into variables, which these loops would have to load. */
export enum Seats {
  /** Seats are kept in blocks, so that one comparison passes over that many sleepers. */
  BlockBits = 4,
  Block = 1 << BlockBits,
  /** How many are looked at in one go. */
  Batch = 256 * Block,
}

function sooner(times: Float64Array, one: number, other: number): number {
  return one ^ ((one ^ other) & -(times[other] < times[one]));
}

/** For each of a crowd's seats, either that it needs its ticks, or when it next will. */
export class Alarms {
  /** By seat; infinity for one that needs its ticks. */
  times = new Float64Array(0);
  /** What `listNeedy` has found. */
  list = new Int32Array(0);
  /** By block: a time before which none of its alarms rings, and the seat whose alarm that was. */
  #earliest = this.times;
  #soonest = this.list;
  /** A bit for each seat that needs its ticks. */
  #needy = this.list;

  /** `seats` is a multiple of 32. */
  grow(seats: number): void {
    this.times = grown(this.times, seats, Infinity);
    this.#earliest = grown(this.#earliest, seats >> Seats.BlockBits, Infinity);
    this.#soonest = grown(this.#soonest, seats >> Seats.BlockBits, 0);
    this.#needy = grown(this.#needy, seats >> 5, -1);
    this.list = new Int32Array(Math.min(seats, Seats.Batch) + 1);
  }

  /** Lets the seat be until the time that has been put in `times`. */
  set(seat: number): void {
    const block = seat >> Seats.BlockBits;
    this.#needy[seat >> 5] &= ~(1 << seat);
    if (this.times[seat] >= this.#earliest[block]) return;
    this.#earliest[block] = this.times[seat];
    this.#soonest[block] = seat;
  }

  clear(seat: number): void {
    this.#needy[seat >> 5] |= 1 << seat;
    this.times[seat] = Infinity;
  }

  isSetBeyond(seat: number, now: number): boolean {
    return now < this.times[seat] && (this.#needy[seat >> 5] & (1 << seat)) === 0;
  }

  /** Gives the seat `to` the alarm of `from`, if that has one. */
  copy(from: number, to: number): void {
    if (this.isSetBeyond(from, -Infinity)) {
      this.times[to] = this.times[from];
      this.set(to);
    } else this.clear(to);
  }

  /** Clears the alarms that are due in the blocks of those seats. */
  ring(from: number, end: number, now: number): void {
    const { times, list } = this;
    const earliest = this.#earliest;
    const soonest = this.#soonest;
    let count = 0;
    for (let block = from >> Seats.BlockBits; block << Seats.BlockBits < end; block++) {
      list[count] = block;
      count += +(now >= earliest[block]);
    }
    // Each pass clears one alarm of each block on the list, and keeps those in which another is due.
    for (let left = 0; count > 0; count = left, left = 0) {
      for (let index = 0; index < count; index++) {
        const seat = soonest[list[index]];
        if (now >= times[seat]) this.clear(seat);
      }
      for (let index = 0; index < count; index++) {
        const block = list[index];
        const first = block << Seats.BlockBits;
        let best = first;
        for (let seat = first; seat < first + Seats.Block; seat += 4)
          best = sooner(times, best, sooner(times, sooner(times, seat, seat + 1), sooner(times, seat + 2, seat + 3)));
        earliest[block] = times[best];
        soonest[block] = best;
        list[left] = block;
        left += +(now >= times[best]);
      }
    }
  }

  /** Puts those of the seats that need their ticks in `list`, and returns how many they are. */
  listNeedy(from: number, end: number): number {
    const { list } = this;
    const needy = this.#needy;
    let count = 0;
    for (let word = from >> 5; word << 5 < end; word++) {
      let bits = needy[word] & (word === from >> 5 ? -1 << from : -1);
      if ((word + 1) << 5 > end) bits &= ~(-1 << end);
      do {
        // Two at a time, whether they are there or not.
        for (let twice = 0; twice < 2; twice++) {
          list[count] = (word << 5) + 31 - Math.clz32(bits & -bits);
          count += +(bits !== 0);
          bits &= bits - 1;
        }
      } while (bits !== 0);
    }
    return count;
  }
}
