import { type Importer, importerOf, storeOf } from './imports.js';
import { parseMdsl } from './mistreevous/parse-mdsl.js';
import { parseBt } from './parse-bt.js';
import { parseJson } from './parse-json.js';
import { MAX_BYTES, type Parsed, type Recover, Source, TOO_LONG } from './source.js';

/** Whether a `tree` that is no key of `subtrees` is meant as a path. */
export function namesFile(tree: string): boolean {
  return /\.(json|bt)$/i.test(tree);
}

/** Parses a file of any format, by its name. */
export function parseNamed(source: Source, importer: Importer, recover: Recover): Parsed {
  if (/\.mdsl$/i.test(source.file ?? '')) return parseMdsl(source);
  if (/\.bt$/i.test(source.file ?? '')) return parseBt(source, importer, recover);
  return withFiles(parseJson(source, recover), source, importer, recover);
}

/** The same for texts that are kept by their paths. */
export function parseAmong(file: string, textOf: (path: string) => string | undefined, recover: Recover): Parsed {
  const importer = importerOf(storeOf(textOf));
  return parseNamed(importer(file, new Source('')), importer, recover);
}

/** Lets a JSON document open the files that it names, and those theirs. Each is parsed once. */
export function withFiles(main: Parsed, mainSource: Source, importer: Importer, recover: Recover): Parsed {
  const opened = new Map<Source, Parsed>();
  let bytes = mainSource.bytes;
  const link = (parsed: Parsed, from: Source): Parsed => {
    const open = (path: string): Parsed => {
      const source = importer(path, from);
      const known = opened.get(source);
      if (known) return known;
      bytes += source.bytes;
      if (bytes > MAX_BYTES) throw source.error(0, TOO_LONG);
      return link(/\.bt$/i.test(path) ? parseBt(source, importer, recover) : parseJson(source, recover), source);
    };
    return opened.set(from, { ...parsed, open }).get(from) as Parsed;
  };
  return link(main, mainSource);
}
