import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join } from 'node:path';
import { chromium } from 'playwright-core';

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
const TYPES = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.html': 'text/html; charset=utf-8',
};

/** The program that the variable names, or the first of those names on the PATH. */
export function programPath(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? onPath.find(existsSync);
}

export const chromiumPath = () => programPath('CHROMIUM', 'chromium');

export function launch() {
  if (!chromiumPath()) throw new Error('put chromium on the PATH, or set CHROMIUM');
  return chromium.launch({ executablePath: chromiumPath(), args: QUIET });
}

/**
 * Serves `files` (content by name) on localhost, opens the first, and returns what `use(page, errors)` does.
 * With `stopClock`, time passes only by `page.clock.runFor`, so a slow machine sees the same frames.
 */
export async function withPage(browser, files, use, { headers, stopClock, ...pageOptions } = {}) {
  const server = createServer((request, response) => {
    const name = request.url.slice(1);
    const found = Object.hasOwn(files, name);
    response.writeHead(found ? 200 : name === 'favicon.ico' ? 204 : 404, {
      'content-type': TYPES[extname(name)] ?? 'text/plain',
      ...headers,
    });
    response.end(found ? files[name] : '');
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 }, ...pageOptions });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('dialog', (dialog) => errors.push('a dialog opened') && dialog.dismiss());
  try {
    if (stopClock) await page.clock.pauseAt(0);
    await page.goto(`http://localhost:${server.address().port}/${Object.keys(files)[0]}`);
    return await use(page, errors);
  } finally {
    await page.close();
    server.close();
    server.closeAllConnections();
  }
}

/** Registers a spec that gets a browser, which is closed whatever happens. */
export function inBrowser(test, name, spec, launchIt = launch) {
  test(name, async () => {
    const browser = await launchIt();
    try {
      await spec(browser);
    } finally {
      await browser.close();
    }
  });
}
