import type { Field } from './fields.js';
import { type CompiledSite, draftOf, type PlacedSite, type Site, type Thread } from './site.js';
import { numberArray, read, type State, VACANT } from './state.js';
import type { Step } from './step.js';

/** Puts steps in front of `next`. */
export type Addition = (next: Step, root: PlacedSite) => Step;

/** The side of a plan that rules see: they claim room in an agent's state, and add to what a whole tick does. */
export interface Layout {
  readonly sites: readonly Site[];
  /** Reserves `count` neighbouring slots and returns the first. */
  reserve(count?: number, initial?: number): number;
  /** Reserves a slot for a moment of game time, which moves when the clock is shifted. It starts as long ago. */
  reserveTime(): number;
  /** Reserves an entry of `held`. */
  hold(): number;
  /** Gives a site a thread of its own. */
  addThread(top: Site, isFree?: boolean): Thread;
  /** Makes something that the tree's nodes share, the first time that `make` is asked for. */
  shared<T>(make: (plan: Layout) => T): T;
  /** What is done at the beginning of every tick, and at its end. */
  readonly prologues: Addition[];
  readonly epilogues: Addition[];
  readonly fields: Field[];
  readonly switches: Switches;
  /** The first node whose runs can be neither saved nor restarted. */
  unsavable: Site | undefined;
}

export interface Switches {
  /** The slots of each switchable name. There are several if uses of a subtree switch it each for itself. */
  readonly byName: Map<string, number[]>;
  /** The slot of each switchable site. */
  readonly bySite: Map<Site, number>;
  /** The slots that each enabler and disabler sets. */
  readonly targets: Map<Site, number[]>;
}

/** What the nodes of one tree share: the layout of an agent's state, and the lists that halting and saving go by. */
export class Plan implements Layout {
  readonly sites: readonly CompiledSite[];
  readonly threads: Thread[] = [];
  /** The root's is the first. */
  readonly freeThreads: Thread[] = [];
  readonly fields: Field[] = [];
  readonly timers: number[] = [];
  readonly switches: Switches = { byName: new Map(), bySite: new Map(), targets: new Map() };
  readonly prologues: Addition[] = [];
  readonly epilogues: Addition[] = [];
  /** A new agent's slots. */
  readonly slots = numberArray();
  readonly held: unknown[] = [];
  readonly clock: () => number;
  unsavable: Site | undefined = undefined;
  readonly #shared = new Map<unknown, unknown>();

  constructor(sites: readonly Site[], clock: () => number) {
    this.sites = sites.map(draftOf);
    this.clock = clock;
    for (const site of sites) draftOf(site).plan = this;
  }

  site(id: number): CompiledSite {
    return this.sites[id - 1];
  }

  reserve(count = 1, initial = 0): number {
    for (let i = 0; i < count; i++) this.slots.push(initial);
    return this.slots.length - count;
  }

  reserveTime(): number {
    const slot = this.reserve(1, -Infinity);
    this.timers.push(slot);
    return slot;
  }

  hold(): number {
    return this.held.push(VACANT) - 1;
  }

  addThread(top: Site, isFree = false, slot = this.reserve()): Thread {
    const thread = { slot, top: draftOf(top), isFree };
    thread.top.thread = thread;
    this.threads.push(thread);
    if (isFree) this.freeThreads.push(thread);
    return thread;
  }

  shared<T>(make: (plan: Layout) => T): T {
    if (!this.#shared.has(make)) this.#shared.set(make, make(this));
    return this.#shared.get(make) as T;
  }
}

/** Each thread's innermost running node, in tree order. */
export function innermostRunning(plan: Plan, agent: State): CompiledSite[] {
  const sites: CompiledSite[] = [];
  for (const { slot } of plan.threads) if (read(agent, slot) > 0) sites.push(plan.site(read(agent, slot)));
  return sites.sort((one, other) => one.id - other.id);
}

/** All running nodes, given the innermost ones. */
export function withAncestors(innermost: readonly CompiledSite[]): Set<Site> {
  const running = new Set<Site>();
  for (const inner of innermost) {
    for (let site: CompiledSite | undefined = inner; site?.thread === inner.thread; site = site.parent)
      running.add(site);
  }
  return running;
}
