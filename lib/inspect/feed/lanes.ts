import { Code, markOf } from './frame.js';
import { Track } from './track.js';
import type { ViewRow } from './view-rows.js';

const LEAF_LANES = 2;

/** Whether it is a child of the topmost node that has several. */
function isBranch({ parent }: ViewRow): boolean {
  for (let above = parent?.parent; above; above = above.parent) if (above.children.length > 1) return false;
  return (parent?.children.length ?? 0) > 1;
}

/** What ran when: the top branch in the first lane, and leaves in the others. A lane holds an id, or 0. */
export class Lanes {
  readonly tracks = Array.from({ length: 1 + LEAF_LANES }, () => new Track<number>());

  /** `codes` are a frame's. */
  add(frame: number, codes: readonly number[], rows: readonly ViewRow[]): void {
    const held = this.tracks.map(({ values }) => values.at(-1) ?? 0);
    const isChanged = held.map(() => false);
    const isRunning = (code: number): boolean => markOf(code) === 'running';
    for (let at = 0; at < codes.length; at += 2) {
      if (isRunning(codes[at + 1]) && !(codes[at + 1] & Code.Began)) continue;
      for (const [lane, id] of held.entries()) if (id === codes[at]) [held[lane], isChanged[lane]] = [0, true];
    }
    for (let at = 0; at < codes.length && held.includes(0); at += 2) {
      const row = rows[codes[at] - 1];
      if (!isRunning(codes[at + 1]) || held.includes(row.id)) continue;
      const lanes = [!held[0] && isBranch(row) ? 0 : -1, row.children.length ? -1 : held.indexOf(0, 1)];
      for (const lane of lanes) if (lane >= 0) [held[lane], isChanged[lane]] = [row.id, true];
    }
    for (const [lane, track] of this.tracks.entries()) if (isChanged[lane]) track.set(frame, held[lane]);
  }
}
