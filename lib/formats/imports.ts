import { mismatch } from '../core.js';
import { type Importer, withSlashes } from './parse-bt.js';
import { Source } from './source.js';

/** `path` as seen from the folder of `importer`. Browsers have no `node:path`. */
function beside(importer: string, path: string): string {
  if (!importer.includes('/') || path.startsWith('/')) return path;
  const parts = importer.split('/').slice(0, -1);
  for (const part of path.split('/')) {
    if (part === '..' && !/^\.{0,2}$/.test(parts.at(-1) ?? '')) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Follows imports through a user's `resolve`, by the rule for files: beside the importer first, then as written. */
export function importerOf(resolve: ((path: string) => string | undefined) | undefined): Importer {
  const found = new Map<string, Source | { missing: unknown }>();
  const read = (path: string): Source | { missing: unknown } => {
    let text: unknown;
    try {
      if (!resolve) throw new Error('fromBt needs the option resolve to follow imports');
      text = resolve(path);
    } catch (missing) {
      return { missing };
    }
    return typeof text === 'string'
      ? new Source(text, path)
      : { missing: new Error(mismatch('what resolve returns', 'its text', text)) };
  };
  return (path, { file = '' }) => {
    let missing: unknown;
    for (const candidate of [beside(withSlashes(file), withSlashes(path)), withSlashes(path), path]) {
      const source = found.get(candidate) ?? read(candidate);
      found.set(candidate, source);
      if (source instanceof Source) return source;
      ({ missing } = source);
    }
    throw missing;
  };
}
