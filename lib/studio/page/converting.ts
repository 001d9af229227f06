import { describeCause } from '../../core.js';
import type { TimeUnit } from '../../formats/loaders.js';
import { convert } from '../../tools/convert.js';
import { examineWithin } from '../within.js';
import type { OpenFile } from './open-file.js';
import type { Studio } from './studio.js';

/** A file of another format as our JSON: one text, or one for each main tree of a project. */
export function convertedTexts(studio: Studio, { path }: OpenFile, timeUnit?: TimeUnit): string[] {
  try {
    return examineWithin(studio, path, timeUnit).loaded.map((one) => `${convert(one)}\n`);
  } catch (error) {
    studio.tell(describeCause(error), true);
    return [];
  }
}
