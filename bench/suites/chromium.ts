import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { chromiumPath, launch, withPage } from '../../spec/system/browser.mjs';
import { CONTENDERS } from '../contenders.js';
import type { Timing } from '../measure.js';
import type { Settings } from '../report.js';
import { WORKLOADS } from '../workloads.js';
import { compare, printRatios } from './core.js';

// Isolation gives the page a finer clock.
const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

function scriptFor(contender: string): string {
  const [path, options] = CONTENDERS[contender];
  const contents = `
    import * as library from 'tickwood';
    import { contender } from './${path}';
    import { timeWorkload } from './measure.js';
    window.time = (workload, seed) => timeWorkload(contender({ library, ...${JSON.stringify(options)} }), workload, seed);`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: fileURLToPath(new URL('..', import.meta.url)) },
    bundle: true,
    write: false,
  });
  return outputFiles[0].text;
}

/** Runs a script in a page of its own, and returns the value of an expression there. */
type Evaluate = <T = Timing>(script: string, expression: string) => Promise<T>;

export async function inChromium(measure: (title: string, evaluate: Evaluate) => Promise<void>): Promise<void> {
  if (!chromiumPath())
    return console.log('\nChromium was not measured: it is not on the PATH, and CHROMIUM is not set.');
  const browser = await launch();
  try {
    await measure(`Chromium ${browser.version().split('.')[0]}`, (script, expression) => {
      const files = { 'index.html': '<script src="main.js"></script>', 'main.js': script };
      return withPage(browser, files, (page: Page) => page.evaluate(expression), { headers });
    });
  } finally {
    await browser.close();
  }
}

export function report(settings: Settings): Promise<void> {
  const contenders = [
    'hand-written',
    'hand-written, calling the leaves',
    'Tickwood',
    'Tickwood, crowd',
    'Tickwood, interpreted',
    'behavior3js',
  ];
  return inChromium(async (title, evaluate) => {
    const inOwnPage = (contender: string, ...args: [string, number]): Promise<Timing> =>
      evaluate(scriptFor(contender), `time(...${JSON.stringify(args)})`);
    printRatios(title, await compare(title, contenders, Object.keys(WORKLOADS), settings, inOwnPage));
  });
}
