import { distance } from 'fastest-levenshtein';
import { describe } from '../core.js';

/** Only so much of a name is compared, so that a huge one costs no more than any other. */
const COMPARED = 64;

const comparable = (name: string): string => name.slice(0, COMPARED).toLowerCase();

/** "unknown leaf "atack"; did you mean "attack"?" */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  let nearest: string | undefined;
  let least = Infinity;
  for (const candidate of known) {
    const edits = distance(comparable(name), comparable(candidate));
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return `unknown ${kind} ${describe(name)}${nearest === undefined ? '' : `; did you mean ${describe(nearest)}?`}`;
}
