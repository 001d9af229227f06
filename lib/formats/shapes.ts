import { isWritten } from './read-node.js';

/** The function that reads a JSON document, if it has the shape of another library's. */
export function importerFor(document: unknown): 'fromMistreevous' | 'fromBehavior3' | undefined {
  const first: unknown = Array.isArray(document) ? document[0] : document;
  if (!isWritten(first) || first.version === 1) return undefined;
  if (first.type === 'root') return 'fromMistreevous';
  const inner = isWritten(first.data) ? first.data : first;
  return isWritten(inner.nodes) || Array.isArray(inner.trees) ? 'fromBehavior3' : undefined;
}
