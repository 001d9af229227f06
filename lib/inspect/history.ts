import type { Status } from '../core.js';
import { grown } from '../core.js';

/** What last happened to a node. */
export type Mark = Status | 'halted';

const MARKS: readonly (Mark | undefined)[] = [undefined, 'success', 'failure', 'running', 'halted'];
const MARK_BITS = 3;
const MARK_MASK = 7;

const MAX_TICKS = 600;
/** Ticks that touch thousands of nodes each are kept for less long, so that memory has a bound for any tree. */
const MAX_ENTRIES = 2_000_000;

/** An activity is marked if it has been halted and begun again in this many of so many ticks. */
const RESTARTS_TO_MARK = 3;
const RESTART_WINDOW = 60;

interface Frame {
  /** Counts the ticks since watching began, from 1. */
  readonly number: number;
  readonly time: number;
  /** A node's id and mark in one number, for each node that the tick touched. */
  readonly entries: number[];
  /** The activities that began again in it after a halt. */
  readonly restarted: Set<number>;
}

/** The tree as one tick left it. */
export interface Moment {
  readonly number: number;
  readonly time: number;
  markOf(id: number): Mark | undefined;
  /** Whether that tick touched the node; if not, its mark is from an earlier one. */
  isFresh(id: number): boolean;
  keepsRestarting(id: number): boolean;
}

function apply({ entries }: Frame, marks: Uint8Array): void {
  for (const entry of entries) marks[entry >> MARK_BITS] = entry & MARK_MASK;
}

/** The last several hundred ticks of one agent. */
export class History {
  #frames: Frame[] = [];
  /** Each node's mark before the oldest frame, and after the newest. */
  #before: Uint8Array;
  #latest: Uint8Array;
  /** Where each node's entry would be in the newest frame, so that a loop's many visits take one. */
  #entryOf: Uint32Array;
  #entries = 0;

  constructor(nodes: number) {
    this.#before = new Uint8Array(nodes + 1);
    this.#latest = new Uint8Array(nodes + 1);
    this.#entryOf = new Uint32Array(nodes + 1);
  }

  get length(): number {
    return this.#frames.length;
  }

  /** How many ticks there have been, forgotten ones included. */
  get ticks(): number {
    return this.#frames.at(-1)?.number ?? 0;
  }

  beginTick(time: number): void {
    this.#frames.push({ number: this.ticks + 1, time, entries: [], restarted: new Set() });
    while (this.#frames.length > MAX_TICKS || this.#entries > MAX_ENTRIES) {
      const oldest = this.#frames.shift() as Frame;
      apply(oldest, this.#before);
      this.#entries -= oldest.entries.length;
    }
  }

  record(id: number, mark: Mark): void {
    if (id >= this.#latest.length) this.#makeRoom(2 * id);
    const code = MARKS.indexOf(mark);
    const entries = this.#frames.at(-1)?.entries;
    this.#latest[id] = code;
    if (!entries) {
      this.#before[id] = code;
      return;
    }
    if (entries[this.#entryOf[id]] >> MARK_BITS !== id) {
      this.#entryOf[id] = entries.length;
      this.#entries++;
    }
    entries[this.#entryOf[id]] = (id << MARK_BITS) | code;
  }

  /** For the nodes that dynamic subtrees bring. */
  #makeRoom(size: number): void {
    this.#before = grown(this.#before, size);
    this.#latest = grown(this.#latest, size);
    this.#entryOf = grown(this.#entryOf, size);
  }

  recordRestart(id: number): void {
    this.#frames.at(-1)?.restarted.add(id);
  }

  /** A copy that later ticks leave alone, for a paused view. */
  frozen(): History {
    const copy = new History(this.#before.length - 1);
    copy.#frames = this.#frames.map((frame, index) => (index === this.length - 1 ? structuredClone(frame) : frame));
    copy.#before.set(this.#before);
    copy.#latest.set(this.#latest);
    return copy;
  }

  momentAt(index: number): Moment {
    const frame: Frame | undefined = this.#frames[index];
    let marks = this.#latest;
    if (index < this.length - 1) {
      marks = this.#before.slice();
      for (const earlier of this.#frames.slice(0, index + 1)) apply(earlier, marks);
    }
    const touched = new Set(frame?.entries.map((entry) => entry >> MARK_BITS));
    const recent = this.#frames
      .slice(Math.max(0, index + 1 - RESTART_WINDOW), index + 1)
      .filter(({ restarted }) => restarted.size);
    return {
      number: frame?.number ?? 0,
      time: frame?.time ?? 0,
      markOf: (id) => MARKS[marks[id]],
      isFresh: (id) => !frame || touched.has(id),
      keepsRestarting: (id) => recent.filter(({ restarted }) => restarted.has(id)).length >= RESTARTS_TO_MARK,
    };
  }

  /** What each remembered tick did to one node. */
  timelineOf(id: number): (Mark | undefined)[] {
    return this.#frames.map(
      ({ entries }) => MARKS[(entries.find((entry) => entry >> MARK_BITS === id) ?? 0) & MARK_MASK],
    );
  }
}
