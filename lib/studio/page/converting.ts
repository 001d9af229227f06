import { describeCause } from '../../core.js';
import type { TimeUnit } from '../../formats/loaders.js';
import { convert } from '../../tools/convert.js';
import { examine } from '../../tools/examine.js';
import { parseWithin } from '../within.js';
import type { OpenFile } from './open-file.js';
import type { Studio } from './studio.js';

/** A file of another format as our JSON: one text, or one for each main tree of a project. */
export function convertedTexts(studio: Studio, { path }: OpenFile, timeUnit: TimeUnit = 'milliseconds'): string[] {
  try {
    const { loaded } = examine(path, (file, recover) => parseWithin(studio, file, recover), {
      timeUnit,
      takesSeveral: true,
    });
    return loaded.map((one) => `${convert(one)}\n`);
  } catch (error) {
    studio.tell(describeCause(error), true);
    return [];
  }
}
