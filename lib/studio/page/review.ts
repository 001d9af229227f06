import { describeCause, describePosition } from '../../core.js';
import type { TimeUnit } from '../../formats/loaders.js';
import { parseAmong } from '../../formats/loaders.js';
import type { ViewRow } from '../../inspect/feed/view-rows.js';
import { convert } from '../../tools/convert.js';
import { type Examined, examine } from '../../tools/examine.js';
import type { Outline } from '../editing/outline.js';
import { restartWarnings } from '../editing/restarts.js';
import type { OpenFile } from './open-file.js';
import type { Studio } from './studio.js';

export interface Finding {
  readonly text: string;
  /** There is none for one in another file or format. */
  readonly row: ViewRow | undefined;
  readonly isWarning: boolean;
}

export function examineFile({ textOf }: Studio, { path }: OpenFile, timeUnit: TimeUnit = 'milliseconds'): Examined {
  return examine(path, (file, recover) => parseAmong(file, textOf, recover), { timeUnit, takesSeveral: true });
}

/** A file of another format as our JSON: one text, or one for each main tree of a project. */
export function convertedTexts(studio: Studio, file: OpenFile, timeUnit?: TimeUnit): string[] {
  try {
    return examineFile(studio, file, timeUnit).loaded.map((loaded) => `${convert(loaded)}\n`);
  } catch (error) {
    studio.tell(describeCause(error), true);
    return [];
  }
}

/** What `tickwood check` says of the file, and the warnings, each at its node. */
export function findingsIn(studio: Studio, file: OpenFile, outline: Outline): Finding[] {
  const { problems } = examineFile(studio, file);
  const lineStarts = problems.length
    ? [0, ...Array.from(file.draft.text.matchAll(/\r\n?|\n/g), (found) => found.index + found[0].length)]
    : [];
  const errors = problems.map(([line, position]): Finding => {
    const isHere = position.file === file.path && !file.obstacle;
    const row = isHere ? outline.rowAt(lineStarts[position.line - 1] + position.column - 1) : undefined;
    return { text: row ? line.slice(describePosition(position).length + 2) : line, row, isWarning: false };
  });
  return [...errors, ...restartWarnings(outline).map(([row, text]) => ({ text, row, isWarning: true }))];
}

const needsByRevision = new WeakMap<object, Examined['needs']>();

/** The leaves that the folder's saved trees use in that way, and those of the games that none uses yet. */
export function knownLeaves(studio: Studio, use?: string): string[] {
  const used = new Set<string>();
  const fitting = new Set<string>();
  for (const { disk } of studio.opened.values()) {
    const needs =
      needsByRevision.get(disk) ??
      examine(
        disk.path,
        (file, recover) => parseAmong(file, (path) => (path === file ? disk.text : undefined), recover),
        { timeUnit: 'seconds', takesSeveral: true },
      ).needs;
    needsByRevision.set(disk, needs);
    for (const [name, uses] of needs) {
      used.add(name);
      if (!use || uses.has(use) || uses.has(`${use} factory`)) fitting.add(name);
    }
  }
  for (const name of studio.games.flatMap(({ subjects }) => subjects.flatMap(({ leaves }) => leaves)))
    if (!used.has(name)) fitting.add(name);
  return [...fitting].sort();
}
