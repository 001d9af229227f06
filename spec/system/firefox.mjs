// Playwright needs a Firefox of its own. Puppeteer drives the stock one, and its pages have the same basic calls.
import puppeteer from 'puppeteer-core';
import { inBrowser, programPath } from './browser.mjs';

async function launchFirefox() {
  const executablePath = programPath('FIREFOX', 'firefox-esr', 'firefox');
  if (!executablePath) throw new Error('put firefox on the PATH, or set FIREFOX');
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath });
  return {
    close: () => browser.close(),
    async newPage({ viewport }) {
      const page = await browser.newPage();
      await page.setViewport(viewport);
      return page;
    },
  };
}

export function inBothBrowsers(test, name, spec) {
  inBrowser(test, `${name} [Chromium]`, spec);
  inBrowser(test, `${name} [Firefox]`, spec, launchFirefox);
}
