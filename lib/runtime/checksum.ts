import { isObject } from '../definition/text.js';
import type { Program } from './program.js';

/** FNV-1a over UTF-16 code units. It notices accidents; it is no defence against forgery. */
function hash(text: string): string {
  let bits = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) bits = Math.imul(bits ^ text.charCodeAt(i), 0x01000193);
  return (bits >>> 0).toString(16).padStart(8, '0');
}

/** JSON with every object's keys sorted, since some databases reorder them. */
function sortedJson(value: unknown): string {
  if (!isObject(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(sortedJson)}]`;
  return `{${Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${sortedJson(value[key])}`)}}`;
}

export function checksumOf(content: object): string {
  return hash(sortedJson(content));
}

/** Covers the shape, the names, and the options that decide what a node remembers. Saved data depends on it. */
export function fingerprintOf(program: Program): string {
  program.fingerprint ??= checksumOf(
    program.plan.sites.map(({ node }) => [
      node.type,
      node.name ?? null,
      node.children.length,
      node.shuffle === true,
      node.keepPlace === true || node.runsParent === false,
      node.runsParent === false,
      node.resetEachTick === false,
    ]),
  );
  return program.fingerprint;
}
