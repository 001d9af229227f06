import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { chromiumPath, launch, withPage } from '../../spec/system/browser.mjs';
import { CONTENDERS } from '../contenders.mjs';
import { WORKLOADS } from '../workloads.mjs';
import { compare, printRatios } from './core.mjs';

// Isolation gives the page a finer clock.
const headers = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

function pageFor(contender) {
  const [path, options] = CONTENDERS[contender];
  const contents = `
    import { contender } from './${path}';
    import { timeWorkload } from './measure.mjs';
    window.time = (workload, seed) => timeWorkload(contender(${JSON.stringify(options) ?? ''}), workload, seed);`;
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: fileURLToPath(new URL('..', import.meta.url)) },
    bundle: true,
    write: false,
  });
  return { 'index.html': '<script src="main.js"></script>', 'main.js': outputFiles[0].text };
}

export async function report({ seeds }) {
  if (!chromiumPath())
    return console.log('\nChromium was not measured: it is not on the PATH, and CHROMIUM is not set.');
  const browser = await launch();
  try {
    const title = `Chromium ${browser.version().split('.')[0]}`;
    const contenders = [
      'hand-written',
      'hand-written, calling the leaves',
      'Tickwood',
      'Tickwood, crowd',
      'Tickwood, interpreted',
      'behavior3js',
    ];
    const inOwnPage = (contender, ...args) =>
      withPage(browser, pageFor(contender), (page) => page.evaluate((given) => window.time(...given), args), {
        headers,
      });
    printRatios(title, await compare(title, contenders, Object.keys(WORKLOADS), seeds, inOwnPage));
  } finally {
    await browser.close();
  }
}
