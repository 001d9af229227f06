import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { inBrowser, withPage } from './browser.mjs';
import { demoFiles } from './demo-files.mjs';

const POLICIES = {
  'no policy': {},
  'a policy that forbids unsafe-eval': {
    'content-security-policy': "default-src 'self'; script-src 'self'; img-src data:",
  },
};

async function clickWorld(page, x, y) {
  const { width, height } = await page.locator('#world').boundingBox();
  await page.locator('#world').click({ position: { x: (x / 960) * width, y: (y / 720) * height } });
}

const row = (page, name) => page.getByRole('treeitem').filter({ has: page.getByText(name, { exact: true }) });
const statusOf = (page, name) => row(page, name).getAttribute('data-status');

for (const [policy, headers] of Object.entries(POLICIES)) {
  inBrowser(
    test,
    `under ${policy}, a barrel makes a guard break off, and the scrubber goes back to before`,
    async (browser) => {
      const use = async (page, errors) => {
        await page.clock.runFor(1500);
        assert.equal([await statusOf(page, 'patrol'), await statusOf(page, 'attack')], ['running', 'none']);
        assert.match(await page.locator('#timing').textContent(), /303 agents · trees: \d+\.\d+ ms per frame/);

        await clickWorld(page, 170, 610);
        await page.clock.runFor(300);
        assert.equal(
          [await statusOf(page, 'patrol'), await statusOf(page, 'walk to corner 1'), await statusOf(page, 'attack')],
          ['halted', 'halted', 'running'],
        );

        await page.getByRole('button', { name: 'Pause' }).click();
        await page.clock.runFor(2000);
        assert.is(await statusOf(page, 'attack'), 'running');
        await page.getByRole('slider').focus();
        for (let presses = 0; presses < 25; presses++) await page.keyboard.press('ArrowLeft');
        assert.equal([await statusOf(page, 'patrol'), await statusOf(page, 'attack')], ['running', 'none']);
        await page.getByRole('button', { name: 'Resume' }).click();
        assert.equal([await statusOf(page, 'shoot'), await statusOf(page, 'patrol')], ['success', 'running']);

        await page.getByRole('button', { name: 'Next flier' }).click();
        await page.clock.runFor(100);
        assert.equal(
          [await page.locator('#watching').textContent(), await page.getByRole('treeitem').count()],
          ['Flier 1', 60],
        );
        assert.equal(errors, []);
      };
      await withPage(browser, await demoFiles(), use, { headers, stopClock: true });
    },
  );
}

inBrowser(test, 'a click on a character shows its tree', async (browser) => {
  await withPage(
    browser,
    await demoFiles(),
    async (page) => {
      await page.clock.runFor(50);
      await clickWorld(page, 692, 510);
      assert.is(await page.locator('#watching').textContent(), 'East guard');
    },
    { stopClock: true },
  );
});

test.run();
