import { printable } from '../../core.js';
import type { Fact } from './frame.js';

const MAX_FIELDS = 120;
const MAX_LEVELS = 3;
/** Of an object inside the context, and of a list. */
const MAX_KEYS = 12;
const MAX_ITEMS = 3;
const MAX_TEXT = 80;
/** Listing the keys of an object with more than this would slow the tick, so it is done once. */
const HUGE = 500;

const keysOfHuge = new WeakMap<object, string[]>();

export function shortened(text: string, length: number = MAX_TEXT): string {
  return printable(text.length > length ? `${text.slice(0, length)}…` : text);
}

/** Rounded, so that it takes little room. */
export function numberFact(value: number): Fact {
  return !Number.isFinite(value) ? String(value) : Number.isInteger(value) ? value + 0 : Number(value.toPrecision(6));
}

const dataAt = (holder: unknown, key: string): unknown =>
  Object(holder) === holder ? Object.getOwnPropertyDescriptor(holder, key)?.value : undefined;

function factOf(value: unknown): Fact {
  if (typeof value === 'number') return numberFact(value);
  if (typeof value === 'string') return `"${shortened(value)}"`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return shortened(String(value));
  if (Array.isArray(value)) return `[${value.length}]`;
  const name = dataAt(dataAt(Object.getPrototypeOf(value), 'constructor'), 'name');
  if ((name === 'Map' && value instanceof Map) || (name === 'Set' && value instanceof Set))
    return `${name}(${value.size})`;
  return typeof name === 'string' && name !== 'Object' ? shortened(name) : '{…}';
}

function keysOf(value: object, level: number): readonly string[] {
  if (ArrayBuffer.isView(value)) return [];
  if (Array.isArray(value)) return ['0', '1', '2'].slice(0, Math.min(value.length, MAX_ITEMS));
  const keys = keysOfHuge.get(value) ?? Object.keys(value);
  if (keys.length > HUGE) keysOfHuge.set(value, keys.slice(0, MAX_FIELDS));
  return level ? keys.slice(0, MAX_KEYS) : keys;
}

/** Adds the context's fields, the nearest first. It calls no getter. */
export function addContextFields(context: unknown, facts: Map<string, Fact>): void {
  if (typeof context !== 'object' || context === null) {
    if (context !== undefined) facts.set('.', factOf(context));
    return;
  }
  const seen = new Map<object, [path: string, level: number]>([[context, ['', 0]]]);
  let left = MAX_FIELDS;
  for (const [holder, [path, level]] of seen) {
    for (const key of keysOf(holder, level)) {
      if (left-- <= 0) return;
      const property = Object.getOwnPropertyDescriptor(holder, key);
      const value: unknown = property?.value;
      const field = `${path}.${shortened(key)}`;
      facts.set(field, property?.get ? 'a getter' : factOf(value));
      if (typeof value === 'object' && value && level + 1 < MAX_LEVELS && !seen.has(value))
        seen.set(value, [field, level + 1]);
    }
  }
}
