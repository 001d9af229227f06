import type { PlacedSite, Site } from './site.js';
import type { Acting } from './state.js';

/** Something that a node remembers, as a snapshot sees it. */
export interface Field {
  readonly site: Site;
  readonly key: string;
  /** Whether it outlives the node's run. Other fields are saved only while their node is running. */
  readonly lasting?: boolean | undefined;
  /** Returns plain data. A lasting field returns `undefined` when it has nothing to remember. */
  save(agent: Acting): unknown;
  /** Returns false if `saved` is not something that `save` could have returned. */
  load(agent: Acting, saved: unknown): boolean;
}

export function isWhole(value: unknown, max: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= max;
}

/** Reserves a saved slot for a whole number from 0 to `max`. */
export function countSlot(site: PlacedSite, key: string, max: number, lasting?: boolean): number {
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

/** Reserves a saved slot for a moment of game time. */
export function timeSlot(site: PlacedSite, key: string, lasting?: boolean): number {
  const slot = site.plan.reserveTime();
  site.plan.fields.push({
    site,
    key,
    lasting,
    save: ({ slots }) => (slots[slot] === Infinity ? 'Infinity' : slots[slot] === -Infinity ? undefined : slots[slot]),
    load({ slots }, saved) {
      if (saved !== 'Infinity' && !Number.isFinite(saved)) return false;
      slots[slot] = Number(saved);
      return true;
    },
  });
  return slot;
}
