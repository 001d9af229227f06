import { isObject } from '../definition/text.js';
import { hashNumber, mix } from '../runtime/hash.js';

export function hashOf(value: unknown): number {
  if (typeof value === 'number') return hashNumber(value, 1);
  if (Array.isArray(value)) return value.reduce((hash, item) => mix(hash + hashOf(item)), 2);
  let hash = typeof value === 'string' ? 3 : 4;
  if (isObject(value)) {
    // A sum, because some databases reorder keys.
    for (const key of Object.keys(value)) hash = (hash + mix(mix(hashOf(key)) + hashOf(value[key]))) | 0;
  } else {
    const text = String(value);
    for (let i = 0; i < text.length; i++) hash = mix(hash + text.charCodeAt(i));
  }
  return hash;
}

/** It notices accidents; it is no defence against forgery. Stored snapshots depend on its every detail. */
export function checksumOf(content: object): string {
  return (hashOf(content) >>> 0).toString(16).padStart(8, '0');
}
