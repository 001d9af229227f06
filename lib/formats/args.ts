import { isPlainObject } from '../core.js';

/** A deep copy, so that neither a factory nor the document's owner can change what another gets. Not every host has `structuredClone`. */
export function copyOfArgs<T>(value: T, copies = new Map<unknown, unknown>()): T {
  if (!Array.isArray(value) && !isPlainObject(value)) return value;
  if (copies.has(value)) return copies.get(value) as T;
  const copy = Array.isArray(value) ? [...value] : { ...value };
  copies.set(value, copy);
  for (const [key, item] of Object.entries(copy)) {
    if (typeof item === 'function') throw new TypeError('a function is not');
    (copy as Record<string, unknown>)[key] = copyOfArgs(item, copies);
  }
  return copy as T;
}
