import type { StateHooks } from '../compiler/fields.js';
import type { Site } from '../compiler/site.js';
import { SnapshotError } from '../definition/errors.js';
import type { Dropped } from '../definition/snapshot.js';
import type { Edition } from './edition.js';

/** Where a memory comes from, and what becomes of the parts of it that have no place. */
export interface Provenance {
  /** The trees that it refers to. */
  readonly editions: readonly Edition[];
  /** Whether those may differ from the ones that it goes into. */
  readonly migrates: boolean;
  /** For a live agent: collects the sites of its old tree whose activities must be stopped. */
  readonly doomed: Set<Site> | undefined;
  /** `site` is undefined for a state that is being dropped. */
  state(saved: unknown, hooks: StateHooks | undefined, site: Site | undefined): unknown;
  /** `needsStop` says that it is an activity's, which can no longer be stopped. */
  drop(dropped: Dropped, needsStop: boolean): void;
}

export function expect(holds: unknown, part: string, site?: Site): asserts holds {
  if (!holds) throw new SnapshotError(`the snapshot is damaged (truncated or edited): bad ${part}`, site?.path);
}

export function listIn(value: unknown, part: string): unknown[][] {
  expect(Array.isArray(value) && value.every((entry) => Array.isArray(entry)), part);
  return value;
}

export function refuseChange(change: string, site?: Site): never {
  throw new SnapshotError(
    `the snapshot is from another tree: ${change}. To load it all the same, give migrate: true`,
    site?.path,
  );
}
