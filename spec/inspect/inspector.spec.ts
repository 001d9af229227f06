// The panel's logic, on a simulated page. spec/system/ tests it in a real browser.
import { Window } from 'happy-dom';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { mountInspector } from '../../lib/inspect/index.js';
import { builder, ODD_NAMES, onBothEngines, stage, thrown } from '../support/kit.js';

const window = new Window();
const frames = new Map();
window.requestAnimationFrame = (callback) => frames.set(frames.size + 1, callback).size;
window.cancelAnimationFrame = (id) => frames.delete(id);

test.before(() => Object.assign(globalThis, { document: window.document }));
test.after(() => Reflect.deleteProperty(globalThis, 'document'));

function mounted(agent) {
  const host = document.body.appendChild(document.createElement('div'));
  const inspector = mountInspector(host, agent);
  const texts = (selector) => {
    for (const [id, callback] of frames) if (frames.delete(id)) callback();
    return [...host.querySelectorAll(selector)].map((found) => found.textContent);
  };
  const press = (...keys) => {
    for (const key of keys)
      host.querySelector('[role=tree]').dispatchEvent(new window.KeyboardEvent('keydown', { key, bubbles: true }));
  };
  return { host, inspector, texts, press, statuses: () => texts('.tw-status').map((text) => text.slice(2)) };
}

function guard(options) {
  const hooks = { update: () => 'running' };
  return builder()
    .reactiveSelector('top')
    .condition('alarm', (_tick, alarm) => alarm === true)
    .timeout(1e6)
    .task('patrol', hooks, { enabled: true })
    .end()
    .end()
    .build(options);
}

onBothEngines(test, 'it shows the latest statuses, and scrubs back while the game goes on', (options) => {
  const agent = guard(options).createAgent();
  agent.tick(1);
  const { host, statuses, texts, press } = mounted(agent);
  assert.equal(statuses(), ['running', '', 'running', 'running']);
  agent.tick(2);
  agent.tick(3, true);
  agent.tick(4, true);
  assert.equal(statuses(), ['success', 'success', 'halted', 'halted']);
  press(',', ',');
  stage().play(agent, 700, true);
  assert.equal([statuses(), texts('.tw-clock')], [['running', 'failure', 'running', 'running'], ['tick 1 · time 2']]);
  press('.');
  assert.equal(texts('.tw-clock'), ['tick 2 · time 3']);
  host.querySelector('.tw-pause').click();
  assert.equal([texts('.tw-clock'), host.querySelector('input').max], [['tick 703 · time 704'], '599']);

  const scrubber = host.querySelector('input');
  scrubber.value = '0';
  scrubber.dispatchEvent(new window.Event('input'));
  assert.equal([statuses(), texts('.tw-clock')], [['success', 'success', 'halted', 'halted'], ['tick 104 · time 105']]);
  press('p');
  agent.disable('patrol');
  agent.advance(1);
  assert.is(statuses()[3], 'disabled');
});

test('the keyboard selects, folds and zooms, and the selected node shows its options and counts', () => {
  const agent = guard().createAgent();
  const { host, texts, press } = mounted(agent);
  for (const alarm of [false, false, true]) agent.advance(1, alarm);
  press('End', 'ArrowLeft');
  assert.equal(texts('.tw-details p:not(.tw-note)'), ['top › timeout', 'timeout · duration: 1000000']);
  assert.match(texts('dd').join(' '), /^2 0 0 2 1 \d+\.\d\d ms$/);
  press('ArrowLeft');
  assert.equal(texts('.tw-name'), ['top', 'alarm']);
  press('ArrowRight', 'ArrowRight', 'ArrowUp', 'ArrowUp', 'ArrowDown', 'ArrowDown');
  assert.equal(texts('[aria-selected=true] .tw-name'), ['patrol']);
  press('Home', 'Enter', '+', '+', '-');
  assert.equal([texts('.tw-name'), host.querySelector('[role=tree]').style.fontSize], [['top'], '1.2em']);
  host.querySelector('.tw-fold').click();
  assert.is(texts('.tw-name').length, 3);
});

test('a task that keeps being restarted is marked, until it settles', () => {
  const s = stage();
  const agent = builder()
    .reactiveSelector()
    .task(...s.task('peek', 'FFFFFR'))
    .task(...s.task('walk', 'R'))
    .end()
    .build()
    .createAgent();
  const { texts, press } = mounted(agent);
  const marksAfter = (ticks) => s.play(agent, ticks) && texts('.tw-restarts').map(Boolean);
  assert.equal(
    [marksAfter(2), marksAfter(3), marksAfter(60)],
    [
      [false, false, false],
      [false, false, true],
      [false, false, false],
    ],
  );
  press(...','.repeat(60));
  const counts = texts('dd');
  assert.equal([marksAfter(100), texts('dd')], [[false, false, true], counts]);
});

test('it switches agents, keeps names as text, and unmounts cleanly', () => {
  const sheets = document.adoptedStyleSheets.length;
  const first = guard().createAgent();
  const { host, inspector, texts } = mounted(first);
  const second = builder()
    .sequence()
    .each(ODD_NAMES, (b, name) => b.success(name))
    .end()
    .build()
    .createAgent();
  inspector.setAgent(second);
  assert.equal(texts('.tw-name').slice(0, 3), [ODD_NAMES[0], ODD_NAMES[1], 'two\\nlines']);
  assert.is(host.querySelector('img'), null);
  first.tick(0);
  assert.is(frames.size, 0);
  second.tick(0);
  inspector.unmount();
  second.tick(0);
  assert.equal([host.childNodes.length, frames.size, document.adoptedStyleSheets.length], [0, 0, sheets]);
  thrown(() => inspector.setAgent(first), Error, /unmounted/);
  thrown(() => mountInspector(null, first), TypeError, /must be an element/);
});

test('a huge tree puts few rows on the page and keeps fewer ticks', () => {
  const agent = builder()
    .sequence()
    .each(Array(20_000).keys(), (b) => b.success())
    .end()
    .build()
    .createAgent();
  const { host, texts } = mounted(agent);
  stage().play(agent, 110);
  assert.is(texts('.tw-row').length, 400);
  assert.is(host.querySelector('input').max, '99');
});

onBothEngines(test, "the panel shows a dynamic subtree's trees as they come, and a node's note", (options) => {
  const jobs = new Map(['mine', 'fish'].map((name) => [name, builder().sequence().running(name).end().build()]));
  const tree = builder()
    .sequence({ note: '<b>by day</b>' })
    .dynamicSubtree('job', jobs, (_tick, job) => job)
    .wait(1, 'rest')
    .end();
  const agent = tree.build(options).createAgent();
  agent.tick(0, 'mine');
  const { texts, statuses, inspector } = mounted(agent);
  assert.equal([texts('.tw-name'), texts('.tw-note')], [['job', 'mine', 'rest'], ['<b>by day</b>']]);
  agent.tick(1, 'fish');
  assert.equal(texts('.tw-name'), ['job', 'mine', 'fish', 'rest']);
  assert.equal(statuses(), ['running', 'running', 'halted', 'halted', 'running', 'running', '']);
  inspector.unmount();
});

test.run();
