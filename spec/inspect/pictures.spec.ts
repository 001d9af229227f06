import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { toMermaid, toSVG, toText } from '../../lib/inspect/index.js';
import { everyNodeTree } from '../support/every-node.js';
import { builder, ODD_NAMES, onBothEngines, thrown } from '../support/kit.js';

function sentry(options) {
  // biome-ignore format: tree shape
  const tree = builder()
    .selector('sentry')
      .cooldown(2, { after: 'exit' }).condition('alarm', () => true, { enabled: false }).end()
      .sequence({ keepPlace: true }).wait([1, 2]).wait(() => 1).end()
    .end()
    .build(options);
  const agent = tree.createAgent();
  agent.tick(0);
  return [tree, agent];
}

onBothEngines(test, "toText shows the tree, and an agent's state if given one", (options) => {
  const [tree, agent] = sentry(options);
  const lines = [
    'selector "sentry"  ▶ running',
    '├─ cooldown(2, after: exit)',
    '│  └─ condition(enabled: false) "alarm"  ⊘ disabled',
    '└─ sequence(keepPlace: true)  ▶ running',
    '   ├─ wait(1 to 2)  ▶ running',
    '   └─ wait(function)',
  ];
  assert.is(toText(tree, agent), lines.join('\n'));
  assert.is(toText(tree), lines.map((line) => line.replace(/ {2}[▶⊘].*/, '')).join('\n'));
});

test('a loaded tree shows what its functions and subtrees are called', () => {
  assert.match(
    toText(everyNodeTree()),
    /wait\(constant\(4\)\)[\s\S]*do\(call: act\(\)\) "shout"[\s\S]*subtree\(waiting, context: same\(\)\)/,
  );
});

test('Mermaid and SVG say the status in words, not only in colour', () => {
  const [tree, agent] = sentry();
  for (const draw of [toMermaid, toSVG]) {
    assert.is(draw(tree, agent).match(/[▶;] running/g).length, 3);
    assert.is(draw(tree, agent).match(/[⊘;] disabled/g).length, 1);
    assert.not.match(draw(tree), /running|disabled/);
  }
});

test('no boxes of an SVG overlap or leave the picture, with long names too', () => {
  const names = ['x'.repeat(500), 'a long name with spaces in it '.repeat(3), '長'.repeat(40), 'short', ...ODD_NAMES];
  const tree = builder()
    .selector()
    .each(names, (b, name) => b.sequence(name).success(name).inverter().failure(name).end().end())
    .end()
    .build();
  const svg = toSVG(tree);
  const [width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg).slice(1).map(Number);
  const boxes = [...svg.matchAll(/translate\(([-\d.]+) ([-\d.]+)\).*?<rect width="(\d+)" height="(\d+)"/g)].map(
    (match) => match.slice(1).map(Number),
  );
  assert.is(boxes.length, 1 + 4 * names.length);
  assert.ok(width < 4 * 320, `four columns take ${width} pixels`);
  boxes.forEach(([x, y, w, h], index) => {
    assert.ok(x >= 0 && y >= 0 && x + w <= width && y + h <= height);
    assert.not(
      boxes.slice(0, index).some(([x2, y2, w2, h2]) => x < x2 + w2 && x2 < x + w && y < y2 + h2 && y2 < y + h),
    );
  });
});

test('odd names stay text', () => {
  const tree = builder()
    .sequence()
    .each(ODD_NAMES, (b, name) => b.success(name))
    .end()
    .build();
  for (const draw of [toText, toMermaid, toSVG]) assert.not.match(draw(tree), /[^\P{Cc}\n]|[\p{Cs}\u202e\uffff]/u);
  assert.is(toText(tree).split('\n').length, ODD_NAMES.length + 1);
  assert.match(toText(tree), 'hp < 5 & "low"');
  assert.match(toSVG(tree), 'hp &lt; 5 &amp; &quot;low&quot;');
  assert.not.match(toSVG(tree), '<img');
  for (const line of toMermaid(tree).split('\n').slice(2))
    assert.match(line, /^ {2}n1 --> n\d+\["success<br>([\p{L}\p{N} ]|#\d+;)+"\]$/u);
});

test('the wrong tree or agent is refused', () => {
  thrown(() => toText(sentry()[0], sentry()[1]), TypeError, /another tree/);
  thrown(() => toSVG(builder().success()), TypeError, /a built tree/);
  thrown(() => toMermaid(sentry()[0], {}), TypeError, /createAgent/);
});

test('every picture shows notes, keys and labels', () => {
  const tree = builder()
    .match('mood', () => 1)
    .wait(1, { when: [1, 'calm'], key: 'nap', note: 'keep <short>\n' })
    .end()
    .build();
  assert.is(toText(tree), 'match "mood"\n└─ wait(1, key: nap, when: 1 or calm)  # keep <short>\\n');
  assert.match(toSVG(tree), '>keep &lt;short&gt;\\n</text>');
  assert.match(toMermaid(tree), '<br>keep #60;short#62;');
});

test.run();
