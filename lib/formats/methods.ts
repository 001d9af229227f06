import { type Agent, BuildError, isObject, mismatch } from '../core.js';
import type { Leaf, Leaves } from './document.js';

type Methods = Record<string, (...args: unknown[]) => unknown>;

const CONTEXT_METHOD = Symbol();

function contextMethod(name: string): Leaf<Methods> {
  // With a default, it does not count as a function that takes a signal, and so runs on a host that has none.
  const leaf = (
    tick: number,
    context: Methods,
    agent: Agent<Methods>,
    signal: AbortSignal | undefined = undefined,
  ): unknown => (signal ? context[name](tick, agent, signal) : context[name](tick, agent));
  return Object.assign(leaf, { [CONTEXT_METHOD]: true });
}

/** Such a leaf can only be called in a tick, with a context. */
export function isContextMethod(leaf: unknown): boolean {
  return typeof leaf === 'function' && CONTEXT_METHOD in leaf;
}

function methodNames(start: object): string[] {
  const isMethod = new Map<string, boolean>();
  for (let holder = start; holder; holder = Object.getPrototypeOf(holder)) {
    // Descriptors, so that no getter runs.
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (!isMethod.has(name)) isMethod.set(name, typeof value === 'function' && !(name in Object.prototype));
    }
  }
  return [...isMethod.keys()].filter((name) => isMethod.get(name));
}

/** Leaves from a class's methods. Each is called as `context[name](tick, agent)`, so many actors share one tree. */
export function methodsOf<TActor>(actorClass: abstract new (...args: never[]) => TActor): Leaves<TActor>;
/** Leaves from one actor's methods, inherited ones too. Each is called as `actor[name](tick, context, agent)`. */
export function methodsOf<TContext = unknown>(actor: object): Leaves<TContext>;
export function methodsOf(actor: object): Leaves<Methods> {
  const isClass = typeof actor === 'function';
  const holder: unknown = isClass ? actor.prototype : actor;
  if (!isObject(holder)) throw new BuildError(mismatch('the actor of methodsOf', 'an object or a class', actor));
  const leafOf = (name: string): Leaf<Methods> =>
    isClass ? contextMethod(name) : (holder as Methods)[name].bind(holder);
  return Object.fromEntries(methodNames(holder).map((name) => [name, leafOf(name)]));
}
