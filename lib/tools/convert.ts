import { printable } from '../core.js';
import { bytesOf, documentOf, MAX_BYTES } from '../formats/loaders.js';
import type { Loaded } from './examine.js';

/** MDSL can give one as an argument, which would silently become `null`. */
function refuseInfinity(_key: string, value: unknown): unknown {
  if (value === Infinity || value === -Infinity)
    throw new RangeError(`JSON cannot hold the argument ${value}; use a finite number`);
  return value;
}

/** JSON leaves some control characters as they are; spelt out, they mean the same and cannot steer a terminal. */
function textOf(document: object, indent?: number): string {
  return JSON.stringify(document, refuseInfinity, indent).split('\n').map(printable).join('\n');
}

/** The tree as the text of a JSON file that loads. */
export function convert({ tree, document: { $schema, $comment, strict = false, subtrees: written } }: Loaded): string {
  const { subtrees, ...rest } = documentOf(tree, strict);
  // The tree knows nothing of the schema or of unused subtrees, and the designer would miss them.
  const document = { $schema, $comment, ...rest, subtrees: (written ?? subtrees) && { ...written, ...subtrees } };
  const compact = textOf(document);
  const bytes = bytesOf(`${compact}\n`);
  if (bytes > MAX_BYTES)
    throw new RangeError(`as JSON it would take ${bytes.toLocaleString('en')} bytes, past the size limit of 10 MB`);
  // Indenting a huge or deep tree could take it past the size that loads.
  const indented = bytes < MAX_BYTES / 20 ? textOf(document, 2) : compact;
  return bytesOf(indented) < MAX_BYTES / 2 ? indented : compact;
}
