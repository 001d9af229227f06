import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { describe, ParseError } from '../core.js';
import {
  importerOf,
  MAX_BYTES,
  NoSuchText,
  type Parsed,
  parseNamed,
  type Recover,
  Source,
  TOO_LONG,
} from '../formats/loaders.js';

export const EXTENSIONS = ['.json', '.bt', '.mdsl', '.b3'];

function refusal(file: string, message: string): ParseError {
  return new ParseError(message, { file, line: 1, column: 1 });
}

/** A file's text, with its byte-order mark if it has one. */
export function readText(file: string): string {
  const stats = statSync(file);
  // A device or a pipe may never end.
  if (!stats.isFile()) throw new Error(`${describe(file)} is not a file`);
  if (stats.size > MAX_BYTES) throw refusal(file, TOO_LONG);
  const bytes = readFileSync(file);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw refusal(file, 'the file is not UTF-8 text; save it as UTF-8');
  }
}

export function parseFile(file: string, recover: Recover): Parsed {
  const extension = extname(file).toLowerCase();
  if (!EXTENSIONS.includes(extension)) throw refusal(file, "a tree file's name must end in .bt, .json, .mdsl or .b3");

  const sources = new Map<string, Source>();
  const open = (path: string): Source => {
    const identity = resolve(path);
    if (!sources.has(identity)) sources.set(identity, new Source(readText(path), path));
    return sources.get(identity) as Source;
  };
  const importer = importerOf({
    beside: (from, path) => (isAbsolute(path) ? path : join(dirname(from), path)),
    read(path) {
      if (!existsSync(path)) throw new NoSuchText();
      return open(join(path));
    },
  });
  return parseNamed(open(file), importer, recover);
}
