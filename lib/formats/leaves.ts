import { describe, describeCause, isObject, mismatch } from '../core.js';
import type { Reference } from '../definition/node.js';
import { unknownName } from './hint.js';

/** Why a name cannot be given a function. The assembler adds the node and the line. */
export class Refusal extends Error {}

/** Finds what `call` names. `use` is the node type or the option that needs it. */
export type Supplier = (call: unknown, args: unknown, use: string) => { reference: Reference; leaf: unknown };

function attempt<T>(action: () => T, trouble: string): T {
  try {
    return action();
  } catch (cause) {
    throw new Refusal(`${trouble}: ${describeCause(cause)}`, { cause });
  }
}

function toReference(call: unknown, args: unknown): Reference {
  if (typeof call !== 'string') throw new Refusal(mismatch('name or call', 'the name of a leaf', call));
  if (args === undefined) return { call };
  if (!Array.isArray(args)) throw new Refusal(mismatch('args', 'an array', args));
  return { call, args: attempt(() => structuredClone(args), 'args must be JSON') };
}

export function fromLeaves(leaves: Readonly<Record<string, unknown>>): Supplier {
  return (call, args, use) => {
    const reference = toReference(call, args);
    // Some systems save an accented letter as two characters.
    const name = Object.hasOwn(leaves, reference.call) ? reference.call : reference.call.normalize();
    if (!Object.hasOwn(leaves, name)) throw new Refusal(unknownName('leaf', reference.call, Object.keys(leaves)));
    let leaf = leaves[name];
    if (reference.args) {
      const factory = leaf;
      if (typeof factory !== 'function')
        throw new Refusal(mismatch(`with args, the leaf ${describe(name)}`, 'a factory', factory));
      leaf = attempt(
        () => factory(...structuredClone(reference.args as unknown[])),
        `the factory ${describe(name)} threw`,
      );
    }
    const needsHooks = use === 'task' || use === 'scope';
    if (typeof leaf === 'function' ? needsHooks : !isObject(leaf) || !(needsHooks || use === 'do')) {
      throw new Refusal(mismatch(`the leaf ${describe(name)}`, needsHooks ? 'an object of hooks' : 'a function', leaf));
    }
    return { reference, leaf };
  };
}

function neverCalled(): never {
  throw new Error('this tree was loaded without its leaves');
}

const STAND_IN_HOOKS = new Map<string, object>([
  ['task', { update: neverCalled }],
  ['scope', {}],
]);

export function standInFor(use: string): unknown {
  return STAND_IN_HOOKS.get(use) ?? neverCalled;
}

export function isStandIn(leaf: unknown): boolean {
  return leaf === neverCalled || [...STAND_IN_HOOKS.values()].includes(leaf as object);
}

/** Accepts every name, for tools that never tick the tree. `onNeed` hears what the real leaves must hold. */
export function standIns(onNeed?: (name: string, use: string) => void): Supplier {
  return (call, args, use) => {
    const reference = toReference(call, args);
    onNeed?.(reference.call, args ? `${use} factory` : use);
    return { reference, leaf: standInFor(use) };
  };
}
