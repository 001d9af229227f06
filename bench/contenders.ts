import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Contender } from './measure.js';

const { TICKWOOD_BESIDE: beside } = process.env;

export const OTHER_BUILD = beside
  ? ['Tickwood, other build', 'Tickwood, other build, crowd', 'Tickwood, other build, interpreted']
  : [];

/** Each contender's module, from this folder, and its options. */
export const CONTENDERS: Readonly<Record<string, readonly [path: string, options?: object]>> = {
  'hand-written': ['contenders/hand-written.js'],
  'hand-written, calling the leaves': ['contenders/hand-written.js', { callsLeaves: true }],
  Tickwood: ['contenders/tickwood.js'],
  'Tickwood, advance': ['contenders/tickwood.js', { through: 'advance' }],
  'Tickwood, crowd': ['contenders/tickwood.js', { through: 'crowd' }],
  'Tickwood, beside a watched agent': ['contenders/tickwood.js', { watchOne: true }],
  'Tickwood, interpreted': ['contenders/tickwood.js', { engine: 'interpreted' }],
  behavior3js: ['peers/behavior3js.js'],
  behaviortree: ['peers/behaviortree.js'],
  mistreevous: ['peers/mistreevous.js'],
};

/** Those that only the suite of importers uses. */
export const IMPORTED: typeof CONTENDERS = {
  'Tickwood, imported': ['peers/mistreevous.js', { isImported: true }],
  'Tickwood, imported, interpreted': ['peers/mistreevous.js', { isImported: true, engine: 'interpreted' }],
};

/** The package that a contender runs on: this one, or the one in the folder of `--beside`. */
export function libraryOf(name: string): typeof import('tickwood') {
  return createRequire(OTHER_BUILD.includes(name) ? join(beside as string, 'package.json') : import.meta.url)(
    'tickwood',
  );
}

export async function contenderNamed(name: string): Promise<Contender> {
  const [path, options] = IMPORTED[name] ?? CONTENDERS[name.replace(', other build', '')];
  return (await import(`./${path}`)).contender({ ...options, library: libraryOf(name) });
}
