import { describe, mismatch, ParseError } from '../core.js';
import { Source } from './source.js';

/** Finds the text that `importer` means by `path`. It returns the same `Source` for the same file. */
export type Importer = (path: string, importer: Source) => Source;

/** Where texts are kept. */
export interface Store {
  /** `path` as seen from the folder of the file `importer`. */
  beside(importer: string, path: string): string;
  /** Throws if there is nothing to read there. */
  read(path: string): Source;
}

/** Looks for an import beside its importer, and then as written. */
export function importerOf({ beside, read }: Store): Importer {
  const tried = new Map<string, Source | { missing: unknown }>();
  const attempt = (path: string): Source | { missing: unknown } => {
    try {
      return read(path);
    } catch (missing) {
      // A file that is there, but cannot be taken, must not give way to another.
      if (missing instanceof ParseError) throw missing;
      return { missing };
    }
  };
  return (written, { file = '' }) => {
    // A path that was typed on Windows should work everywhere.
    const path = written.replaceAll('\\', '/');
    const candidates = [...new Set([beside(file, path), path, written])];
    const causes: unknown[] = [];
    for (const candidate of candidates) {
      const found = tried.get(candidate) ?? attempt(candidate);
      tried.set(candidate, found);
      if (found instanceof Source) return found;
      causes.push(found.missing);
    }
    throw (
      causes.find((cause) => !(cause instanceof NoSuchText)) ??
      new Error(`there is no file ${candidates.map(describe).join(' or ')}`)
    );
  };
}

/** Thrown by a store that has nothing at a path, and no more to say about it. */
export class NoSuchText extends Error {}

/** The texts that a user's `resolve` returns. Browsers have no `node:path`. */
export function storeOf(resolve: ((path: string) => string | undefined) | undefined): Store {
  return {
    beside(importer, path) {
      if (path.startsWith('/')) return path;
      const parts = importer.split(/[/\\]/).slice(0, -1);
      if (!parts.length) return path.replace(/^(\.\/)+/, '');
      for (const part of path.split('/')) {
        if (part === '..' && !/^\.{0,2}$/.test(parts.at(-1) ?? '')) parts.pop();
        else if (part !== '.') parts.push(part);
      }
      return parts.join('/');
    },
    read(path) {
      if (!resolve) throw new Error('the option resolve is needed to follow imports');
      const text: unknown = resolve(path);
      if (typeof text === 'string') return new Source(text, path);
      throw text === undefined ? new NoSuchText() : new Error(mismatch('what resolve returns', 'its text', text));
    },
  };
}
