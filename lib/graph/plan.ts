import type { Site, Thread } from './site.js';
import { numberArray, read, type State, VACANT } from './state.js';

/** Something that a node remembers, as a snapshot sees it. */
export interface Field {
  readonly site: Site;
  readonly key: string;
  /** Whether it outlives the node's run. Other fields are saved only while their node is running. */
  readonly lasting?: boolean;
  /** Returns plain data. A lasting field returns `undefined` when it has nothing to remember. */
  save(agent: State): unknown;
  /** Returns false if `saved` is not something that `save` could have returned. */
  load(agent: State, saved: unknown): boolean;
}

/** What the nodes of one tree share: the layout of an agent's state, and the lists that halting and saving go by. */
export class Plan {
  readonly sites: Site[] = [];
  readonly threads: Thread[] = [];
  /** The threads of nodes with `runsParent: false`, in tree order, each with the slot that says a tick reached it. */
  readonly detached: { thread: Thread; reached: number }[] = [];
  readonly fields: Field[] = [];
  /** The slots that hold a moment of game time, and so move when the clock is shifted. */
  readonly timers: number[] = [];
  /** The slots of each switchable name. There are several if uses of a subtree switch it each for itself. */
  readonly switches = new Map<string, number[]>();
  /** A new agent's slots. */
  readonly slots = numberArray();
  readonly held: unknown[] = [];
  readonly clock: () => number;
  /** The slot that counts ticks, if a node needs that. */
  tickSerial = -1;
  /** The first node whose runs can be neither saved nor restarted. */
  unsavable: Site | undefined = undefined;

  constructor(clock: () => number) {
    this.clock = clock;
  }

  site(id: number): Site {
    return this.sites[id - 1];
  }

  /** Reserves `count` neighbouring slots and returns the first. */
  reserve(count = 1, initial = 0): number {
    for (let i = 0; i < count; i++) this.slots.push(initial);
    return this.slots.length - count;
  }

  /** Reserves an entry of `held`. */
  hold(): number {
    return this.held.push(VACANT) - 1;
  }

  addThread(top: Site, slot = this.reserve()): Thread {
    top.thread = { slot, top };
    this.threads.push(top.thread);
    return top.thread;
  }
}

export function isWhole(value: unknown, max: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= max;
}

/** Reserves a saved slot for a whole number from 0 to `max`. */
export function countSlot(site: Site, key: string, max: number, lasting?: boolean): number {
  const slot = site.plan.reserve();
  site.plan.fields.push({
    site,
    key,
    lasting,
    save: ({ slots }) => slots[slot] || (lasting ? undefined : 0),
    load({ slots }, saved) {
      if (!isWhole(saved, max)) return false;
      slots[slot] = saved;
      return true;
    },
  });
  return slot;
}

/** Each thread's innermost running node, in tree order. */
export function innermostRunning(plan: Plan, agent: State): Site[] {
  const sites: Site[] = [];
  for (const { slot } of plan.threads) if (read(agent, slot) > 0) sites.push(plan.site(read(agent, slot)));
  return sites.sort((one, other) => one.id - other.id);
}

/** All running nodes, given the innermost ones. */
export function withAncestors(innermost: readonly Site[]): Set<Site> {
  const running = new Set<Site>();
  for (const inner of innermost) {
    for (let site: Site | undefined = inner; site?.thread === inner.thread; site = site.parent) running.add(site);
  }
  return running;
}
