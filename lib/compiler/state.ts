import type { Agent } from '../definition/agent.js';
import type { Site } from './site.js';

/** What an agent holds for one tree. */
export interface Store {
  /** The root thread's slot. It is a field because most trees need no other, and so no array. */
  at: number;
  /** Numbers only, so that the JavaScript engine keeps them unboxed. */
  slots: number[];
  /** Whatever is not a number: activities' state and mapped contexts. */
  held: unknown[];
}

/** The side of an agent that the library's own steps work on. No user's function takes it, so they cannot call one. */
export interface State extends Store {
  /** The next whole number below `DRAW_RANGE` from the random stream. Unlike a fraction, it is never boxed. */
  draw(): number;
}

/** The whole agent. A step gets it only if the engine has noted the step's node, and will look for a request to halt. */
export interface Acting extends State, Agent {
  /**
   * During a tick, the id of the node whose function was called last. A request to halt negates it,
   * so one comparison after each call notices the request and the id still says where the tick was.
   */
  phase: number;
  /** If `result` is a promise, makes its rejection an error of `site`, which is by default the one being ticked. */
  watch(result: unknown, site: Site | undefined, context: TickContext): void;
}

declare const level: unique symbol;

/** The context that the tick or the halt was given. */
export interface TickContext {
  readonly [level]: 'tick';
}

/** The context that a node's functions are meant to see, which a mapper above the node may have changed. */
export interface NodeContext {
  readonly [level]: 'node';
}

/** Works on an agent's state, and calls nothing of the user's. */
export type Action<T = unknown> = (now: number, context: unknown, agent: State) => T;

/** One of the user's functions, or a function that calls them. */
export type UserAction<T = unknown> = (now: number, context: NodeContext, agent: Acting) => T;

/** Ends runs, whose nodes find their own contexts. */
export type EndingAction<T = unknown> = (now: number, context: TickContext, agent: Acting) => T;

export const DRAW_RANGE = 0x4000_0000;

/** The slot number that stands for `State.at`. */
export const ROOT_SLOT = -1;

/** The content of a `held` entry that holds nothing; `undefined` is a valid state for an activity. */
export const VACANT = Symbol();

/** An empty array that, like every copy of it, keeps its numbers unboxed, because it began with a fraction. */
export function numberArray(): number[] {
  return [0.5].slice(1);
}

export function read(agent: Store, slot: number): number {
  return slot < 0 ? agent.at : agent.slots[slot] | 0;
}

export function write(agent: Store, slot: number, value: number): void {
  if (slot < 0) agent.at = value;
  else agent.slots[slot] = value;
}
