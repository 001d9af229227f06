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
        assert.match(await page.locator('#timing').textContent(), /304 agents · trees: \d+\.\d+ ms per frame/);

        await clickWorld(page, 100, 610);
        await page.clock.runFor(300);
        assert.equal(
          [await statusOf(page, 'patrol'), await statusOf(page, 'walk to corner 1'), await statusOf(page, 'attack')],
          ['halted', 'halted', 'running'],
        );

        assert.match(await page.locator('.tw-why').textContent(), '"patrol" was halted: "sees a barrel" took over');

        await page.getByRole('button', { name: 'Pause', exact: true }).click();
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

const watching = (page) => page.locator('#watching').textContent();
const inDemo = (name, options, use) =>
  inBrowser(test, name, async (browser) => withPage(browser, await demoFiles(), use, { stopClock: true, ...options }));

inDemo(
  'on a phone, a tap beside a guard picks it, and nothing moves as the page fills',
  { viewport: { width: 390, height: 844 }, hasTouch: true, reducedMotion: 'reduce' },
  async (page) => {
    const world = await page.locator('#world').boundingBox();
    const scale = world.width / 960;
    for (const [index, name] of ['West guard', 'Middle guard', 'East guard'].entries()) {
      for (const [dx, dy] of [
        [10, 0],
        [-7, -7],
        [0, 10],
      ]) {
        await page.getByRole('button', { name: 'Next flier' }).dispatchEvent('click');
        await page.touchscreen.tap(world.x + (45 + 235 * index) * scale + dx, world.y + 510 * scale + dy);
        assert.is(await watching(page), name);
      }
    }
    assert.ok((await page.locator('#key li').first().boundingBox()).height > 14);
    await page.clock.runFor(1000);
    assert.match(await page.locator('.tw-clock').first().textContent(), 'waiting for a tick');
    await page.getByRole('button', { name: 'Play the game' }).dispatchEvent('click');
    await page.clock.runFor(1000);
    assert.match(await page.locator('#timing').textContent(), 'ms per frame');
    assert.equal(await page.locator('#world').boundingBox(), world);
  },
);

inDemo('a slow click picks the flier that the page said it would', {}, async (page) => {
  const world = await page.locator('#world').boundingBox();
  await page.clock.runFor(500);
  let picked = 0;
  for (let step = 0; picked < 5; step++) {
    await page.mouse.move(world.x + 60 + ((step * 97) % 700), world.y + 60 + ((step * 53) % 280));
    await page.clock.runFor(16);
    const [name] = /Flier \d+/.exec(await page.locator('#hint').textContent()) ?? [];
    if (!name) continue;
    await page.mouse.down();
    await page.clock.runFor(200);
    await page.mouse.up();
    assert.is(await watching(page), name);
    picked++;
  }
});

inDemo('a hit staggers the boss, a breakpoint pauses the game, and the manual is linked', {}, async (page, errors) => {
  await page.clock.runFor(300);
  await page.getByRole('button', { name: 'Hit the boss' }).click();
  await page.clock.runFor(100);
  assert.equal([await watching(page), await statusOf(page, 'stagger')], ['Boss', 'running']);
  assert.match(await page.locator('.tw-why').textContent(), 'the event "hit" arrived');
  await row(page, 'stagger').click();
  await page.getByRole('checkbox', { name: 'result' }).check();
  await page.clock.runFor(1000);
  assert.equal(
    [await page.locator('#pause').textContent(), await statusOf(page, 'stagger')],
    ['Play the game', 'success'],
  );
  const manual = await page.request.get(await page.getByRole('link').evaluate((link) => link.href));
  assert.match(await manual.text(), '## The inspector');
  assert.equal(errors, []);
});

test.run();
