// The rules by which the user's own state is copied, into a snapshot or a checkpoint and out again.
import type { StateHooks } from '../compiler/fields.js';
import { mapIfLoaded } from '../compiler/run-context.js';
import { draftOf, type Site } from '../compiler/site.js';
import { type TickContext, VACANT } from '../compiler/state.js';
import { describe, isA, isObject } from '../definition/text.js';
import type { AgentState } from '../runtime/agent.js';
import type { References } from '../runtime/options.js';
import { fromPlainData, toPlainData } from './plain-data.js';

/** What is known of the game around an agent. */
export interface World {
  readonly references: References<unknown> | undefined;
  /** The agent's context, if the caller has given one. */
  readonly context: unknown;
  /** Whether an object is the context of a member of its crowd. */
  readonly isMember?: ((object: object) => boolean) | undefined;
}

/** The context that a site's hooks get. A mapper that has nothing to work on gives `undefined`, as no context does. */
export function hookContextOf(site: Site, { context }: World, agent: AgentState): unknown {
  const { mapper } = draftOf(site);
  if (!mapper || context === undefined) return context;
  if (!mapIfLoaded(mapper, agent.now, context as TickContext, agent)) return agent.held[mapper.entry];
  for (let failed: typeof mapper | undefined = mapper; failed; failed = failed.outer) agent.held[failed.entry] = VACANT;
  return undefined;
}

export function idIn({ references }: World, object: object): string | number | undefined {
  const id = references?.idOf(object);
  return typeof id === 'string' || Number.isFinite(id) ? (id as string | number) : undefined;
}

/** Whether the object is part of the game, so that a copy of it would silently take its place. */
export function belongsToGame({ context, isMember }: World, object: object): boolean {
  if (isObject(context)) for (const key in context) if (context[key] === object) return true;
  return object === context || (isMember?.(object) ?? false);
}

export function packState(state: unknown, hooks: StateHooks | undefined, hookContext: unknown, world: World): unknown {
  const saved = hooks?.save ? hooks.save.call(hooks.owner, state, hookContext) : state;
  if (hooks?.save && isA('Promise', saved)) {
    // The error below speaks for it.
    (saved as Promise<unknown>).catch(() => {});
    throw new TypeError('save returned a promise, and a snapshot cannot wait for one');
  }
  return toPlainData(saved, (object) => {
    const id = idIn(world, object);
    if (id !== undefined || hooks?.save || !belongsToGame(world, object)) return id;
    throw new TypeError(
      "its state holds a context or one of a context's objects, which would be copied; give it the hooks save and load, or the tree references",
    );
  });
}

export function unpackState(
  saved: unknown,
  hooks: StateHooks | undefined,
  hookContext: unknown,
  { references, context }: World,
): unknown {
  const plain = fromPlainData(saved, (id) => {
    if (!references)
      throw new TypeError(`its state refers to ${describe(id)}, and the tree has no references to find it by`);
    const found = references.find(id, context);
    if (found === undefined)
      throw new RangeError(`references.find found nothing for ${describe(id)}; for one that has gone, return null`);
    return found;
  });
  return hooks?.load ? hooks.load.call(hooks.owner, plain, hookContext) : plain;
}
