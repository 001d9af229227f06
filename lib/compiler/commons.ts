import type { Layout } from './plan.js';

/** An event that some node listens to. `slot` is the first of its three, and `keep` the longest of its listeners'. */
export interface Listened {
  readonly name: string;
  readonly slot: number;
  keep: number;
}

export interface InnerSwitch {
  readonly slot: number;
  isOn?: boolean;
}

/**
 * What goes by name throughout an agent, in its dynamic subtrees too. Their trees may come at any time, so these slots
 * can be added to the outermost plan late, and an agent's array grows when it first needs them.
 */
export class Commons {
  readonly events: Listened[] = [];
  readonly eventsByName = new Map<string, Listened>();
  /** The slot of each cooldown group's deadline. */
  readonly groups = new Map<string, number>();
  /** For each switchable name of an inner tree: how it starts, if that is known, and the slot that says what the game has set, or is -1. */
  readonly innerSwitches = new Map<string, InnerSwitch>();
  /** The names of the inner trees' nodes. */
  readonly innerNames = new Set<unknown>();
  /** The `trees` of the dynamic subtrees, and those of their entries that have been looked into. */
  readonly catalogues = new Set<ReadonlyMap<unknown, unknown>>();
  readonly explored = new WeakSet<object>();
  /** The slot that says whether any event is sent or held, if anything listens. */
  hasMail = -1;
  /** How many sites there are, with those of inner trees. */
  siteCount = 0;
  readonly plan: Layout;

  constructor(plan: Layout) {
    this.plan = plan;
  }

  listen(name: string, keep: number): Listened {
    let event = this.eventsByName.get(name);
    if (!event) {
      event = { name, slot: this.plan.reserve(), keep };
      this.plan.reserveTime();
      this.plan.reserveTime();
      this.events.push(event);
      this.eventsByName.set(name, event);
    }
    event.keep = Math.max(event.keep, keep);
    return event;
  }

  group(name: string): number {
    const slot = this.groups.get(name) ?? this.plan.reserveTime();
    this.groups.set(name, slot);
    return slot;
  }

  innerSwitch(name: string): InnerSwitch {
    const found = this.innerSwitches.get(name) ?? { slot: this.plan.reserve(1, -1) };
    this.innerSwitches.set(name, found);
    return found;
  }

  /** Gives an agent's outermost slots those that have been added since it was made. */
  fit(slots: number[]): number[] {
    const initial = this.plan.slots;
    while (slots.length < initial.length) slots.push(initial[slots.length]);
    return slots;
  }
}
