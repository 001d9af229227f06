import type { StateHooks } from '../compiler/fields.js';
import type { CompiledSite } from '../compiler/site.js';
import { VACANT } from '../compiler/state.js';
import type { AgentState } from '../runtime/agent.js';
import { blame } from './memory.js';
import { whileSaving, worldOf } from './snapshot.js';
import { belongsToGame, idIn, packState, unpackState, type World } from './states.js';

/** A node that keeps state of the user's in an entry of `held`. */
export interface StateKeeper {
  readonly site: CompiledSite;
  readonly entry: number;
  readonly hooks: StateHooks | undefined;
  /** The keys of its last state, if a snapshot's rules have found nothing in that but plain values. */
  flatKeys: readonly string[] | undefined;
}

/** Whether the state has just those keys, and no object or function in it. */
function isFlat(state: object, keys: readonly string[] | undefined): boolean {
  if (!keys || !state || Object.getPrototypeOf(state) !== Object.prototype) return false;
  let count = 0;
  for (const key in state) {
    const value = (state as Record<string, unknown>)[key];
    if (key !== keys[count++] || (typeof value === 'object' ? value !== null : typeof value === 'function'))
      return false;
  }
  return count === keys.length;
}

/** A lone agent's context is not known. If `find` cannot do without it, the object itself serves. */
function keepingObjects(world: World): World {
  const { references, context } = world;
  if (!references || context !== undefined) return world;
  const objects = new Map<unknown, object>();
  const idOf = (object: object): unknown => {
    const id = references.idOf(object);
    objects.set(id, object);
    return id;
  };
  const find = (id: string | number): unknown => {
    try {
      return references.find(id, context) ?? objects.get(id);
    } catch {
      return objects.get(id);
    }
  };
  return { ...world, references: { idOf, find } };
}

/** The states in a checkpoint, of which each restoring needs fresh copies. */
export class StateCopies {
  /** By turns: where a state belongs, and either a flat copy of it or the function that makes one. */
  readonly #copies: unknown[] = [];

  #count = 0;

  clear(): void {
    this.#count = 0;
  }

  /** Lets go of what an earlier, longer use had put there. */
  finish(): void {
    if (this.#copies.length > this.#count) this.#copies.length = this.#count;
  }

  #keep(place: number, copy: unknown): void {
    this.#copies[this.#count++] = place;
    this.#copies[this.#count++] = copy;
  }

  add(
    place: number,
    keeper: StateKeeper,
    held: readonly unknown[],
    agent: AgentState,
    context: unknown,
    isMember: World['isMember'],
  ): void {
    const { site, entry, hooks, flatKeys } = keeper;
    const state = held[entry] as object;
    if (state === null && !hooks?.save) return;
    const known = worldOf(agent, context, isMember);
    if (isFlat(state, flatKeys) && idIn(known, state) === undefined && !belongsToGame(known, state)) {
      this.#keep(place, { ...state });
      return;
    }
    const world = keepingObjects(known);
    const mapped = site.mapper && context !== undefined ? held[site.mapper.entry] : context;
    const hookContext = mapped === VACANT ? undefined : mapped;
    const attempt = <T>(verb: string, action: () => T): T => {
      try {
        return action();
      } catch (cause) {
        throw blame(keeper, verb, cause);
      }
    };
    const saved = attempt('saved', () => whileSaving(agent, () => packState(state, hooks, hookContext, world)));
    this.#keep(place, () => attempt('loaded', () => unpackState(saved, hooks, hookContext, world)));
    if (!hooks?.save && idIn(known, state) === undefined) keeper.flatKeys = Object.keys(state);
  }

  copyInto(values: unknown[]): void {
    const copies = this.#copies;
    for (let at = 0; at < copies.length; at += 2) {
      const copy = copies[at + 1];
      values[copies[at] as number] = typeof copy === 'function' ? copy() : { ...(copy as object) };
    }
  }
}
