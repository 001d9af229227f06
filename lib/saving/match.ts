import type { Plan } from '../compiler/plan.js';
import type { Site } from '../compiler/site.js';
import { SnapshotError } from '../definition/errors.js';
import { type Edition, editionOf, pathOf, type Sketch, VARIANT } from './edition.js';

/** Which node of an edition each site of a plan is. */
export interface Match {
  formerId(site: Site): number;
  /** For each child that the site had: the index that it has now, or -1. */
  childrenOf(site: Site): readonly number[];
}

const SAME: Match = { formerId: ({ id }) => id, childrenOf: ({ children }) => [...children.keys()] };

function isAlike(old: Sketch | undefined, now: Sketch): boolean {
  return (
    old?.type === now.type &&
    old.name === now.name &&
    old.children.length === now.children.length &&
    !((old.marks ^ now.marks) & VARIANT) &&
    (old.key ?? now.key) === (now.key ?? old.key)
  );
}

export function matchOf(edition: Edition, plan: Plan): Match {
  const own = plan.shared(editionOf);
  const differing =
    edition === own ? undefined : own.sketches.find((now, index) => !isAlike(edition.sketches[index], now));
  if (differing)
    throw new SnapshotError('the snapshot is from another tree, which differs here', [
      ...(plan.host?.site.path ?? []),
      ...pathOf(differing),
    ]);
  return SAME;
}
