import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createServer } from '../../examples/hot-reload/node_modules/vite/dist/node/index.js';
import { inBrowser } from './browser.mjs';

const EXAMPLE = resolve('examples/hot-reload');
const TREE = readFileSync(join(EXAMPLE, 'tree.ts'), 'utf8');

inBrowser(
  test,
  'an edit changes running characters with no page load, and a broken one leaves them running',
  async (browser) => {
    const root = mkdtempSync(join(EXAMPLE, '.spec-'));
    for (const file of ['index.html', 'main.ts', 'tree.ts']) cpSync(join(EXAMPLE, file), join(root, file));
    const vite = await createServer({
      root,
      configFile: join(EXAMPLE, 'vite.config.js'),
      logLevel: 'silent',
      server: { port: 0 },
    });
    try {
      await vite.listen();
      const page = await browser.newPage();
      let loads = 0;
      page.on('load', () => loads++);
      const connected = page.waitForEvent('console', (message) => message.text() === '[vite] connected.');
      await page.goto(vite.resolvedUrls.local[0]);
      await connected;
      const shows = (id, pattern) =>
        page.waitForFunction(
          ([at, source]) => new RegExp(source).test(document.getElementById(at).textContent),
          [id, pattern.source],
        );
      const worked = async () => Number(/([\d.]+) s/.exec(await page.textContent('#smiths'))[1]);
      await shows('smiths', /hammered for 1\./);

      for (const [edit, error] of [
        [TREE.replace('.sequence()', '.sequence(('), /tree\.ts/],
        [TREE.replace('.end()', ''), /BuildError: sequence: this node is still open/],
        [`${TREE}\nmisspelt();`, /misspelt is not defined/],
      ]) {
        writeFileSync(join(root, 'tree.ts'), edit);
        await shows('error', error);
        const before = await worked();
        await page.waitForTimeout(200);
        assert.ok((await worked()) > before);
      }

      const before = await worked();
      writeFileSync(
        join(root, 'tree.ts'),
        TREE.replace('hammered', 'sung').replace('.sequence()', ".sequence().success('new')"),
      );
      await shows('smiths', /Cleo has sung/);
      assert.ok((await worked()) >= before);
      assert.equal([await page.textContent('#error'), loads], ['', 1]);
    } finally {
      await vite.close();
      rmSync(root, { recursive: true });
    }
  },
);

test.run();
