import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

const NAMES = ['a', 'b', 'c', 'd'];

/** Pearson's statistic of `samples` against the expected share of each outcome. */
function chiSquared(samples, shares) {
  return Object.entries(shares).reduce((sum, [outcome, share]) => {
    const expected = share * samples.length;
    return sum + (samples.filter((sample) => sample === outcome).length - expected) ** 2 / expected;
  }, 0);
}
// The values that chance exceeds once in a thousand times, by degrees of freedom.
const CRITICAL = { 2: 13.8, 3: 16.3, 15: 37.7, 23: 49.7 };

const evenly = (samples) =>
  Object.fromEntries([...new Set(samples)].map((outcome, _, all) => [outcome, 1 / all.length]));
const over = (chain, s, optionsOf = () => ({})) =>
  chain.each(NAMES, (b, name, index) => b.do(...s.action(name, 'S'), optionsOf(index))).end();

onBothEngines(test, 'shuffle gives all orders equally often', (options) => {
  const s = stage();
  const orders = s.play(
    over(builder().sequence({ shuffle: true }), s)
      .build(options)
      .createAgent({ seed: 5 }),
    12_000,
  );
  assert.is(new Set(orders).size, 24);
  assert.ok(chiSquared(orders, evenly(orders)) < CRITICAL[23]);
});

onBothEngines(test, 'a shuffled order holds while it runs, and after a halt with keepPlace', (options) => {
  const s = stage();
  const tree = builder()
    .sequence({ shuffle: true, keepPlace: true })
    .each(NAMES, (b, name) => b.do(...s.action(name, 'RRS')))
    .end()
    .build(options);
  const agent = tree.createAgent({ seed: 2 });
  for (let now = 0; agent.tick(now) === 'running'; now++) agent.halt();
  assert.match(s.log.join(''), /^(?:(\w)\1\1){4}$/);
  assert.is(new Set(s.log).size, 4);
});

onBothEngines(test, 'random follows fixed weights, weight functions and switches', (options) => {
  const shares = { 'a S': 0.1, 'b S': 0.2, 'd S': 0.7 };
  const variants = [
    (index) => ({ weight: [1, 2, 0, 7][index] }),
    (index) => ({ weight: [1, 2, 0, 7][index] * 2.5e307 }),
    (index) => ({ weight: () => [0.5, 1, 0, 3.5][index] }),
    (index) => ({ weight: [1, 2, 50, 7][index], enabled: index !== 2 }),
  ];
  for (const optionsOf of variants) {
    const s = stage();
    const picks = s.play(over(builder().random(), s, optionsOf).build(options).createAgent({ seed: 9 }), 6000);
    assert.not(picks.includes('c S'));
    assert.ok(chiSquared(picks, shares) < CRITICAL[2]);
  }
});

onBothEngines(test, 'neighbouring seeds give unrelated first picks', (options) => {
  const s = stage();
  const tree = over(builder().random(), s).build(options);
  const picks = Array.from({ length: 8000 }, (_, seed) => s.play(tree.createAgent({ seed }), 1)[0]);
  const pairs = picks.flatMap((pick, seed) => (seed % 2 ? picks[seed - 1] + pick : []));
  assert.is(new Set(pairs).size, 16);
  assert.ok(chiSquared(picks, evenly(picks)) < CRITICAL[3]);
  assert.ok(chiSquared(pairs, evenly(pairs)) < CRITICAL[15]);
});

test('every part of a seed counts, and no seed means an unpredictable stream', () => {
  const tree = builder().success().build();
  const seeds = [0, 1, -1, 0.5, 2 ** 32, 2 ** 32 + 1, 1e300, undefined, undefined];
  assert.is(new Set(seeds.map((seed) => tree.createAgent({ seed }).random())).size, seeds.length);
  thrown(() => tree.createAgent({ seed: NaN }), RangeError, /seed must be a finite number/);
});

test('a seed means the same numbers in every release', () => {
  const agent = builder().success().build().createAgent({ seed: 1 });
  assert.equal([agent.random(), agent.random()], [0.09094266812497875, 0.258503209076147]);
});

onBothEngines(test, 'a range is drawn once, between its ends', (options) => {
  const tree = builder().wait([2, 4]).build(options);
  const ends = Array.from({ length: 200 }, (_, seed) => {
    const agent = tree.createAgent({ seed });
    for (agent.tick(0); agent.advance(0.125) === 'running'; );
    return agent.now;
  });
  assert.equal([Math.min(...ends), Math.max(...ends)], [2.125, 4]);
});

onBothEngines(test, 'a bad weight or score is charged to the child that carries it', (options) => {
  const cases = [
    ['random', 'weight', [-1, NaN, Infinity, '1']],
    ['utility', 'score', [NaN, undefined, true]],
  ];
  for (const [type, option, values] of cases) {
    for (const value of values) {
      const tree = builder()
        [type]()
        .success({ [option]: () => 1 })
        .success({ name: 'bad', [option]: () => value })
        .end()
        .build(options);
      assert.equal(thrown(() => tree.createAgent().tick(0), TickError, new RegExp(`the ${option} must be`)).path, [
        type,
        'bad',
      ]);
    }
  }
});

onBothEngines(test, 'utility tries many children in order of score, the earlier on a tie', (options) => {
  const s = stage();
  const scores = Array.from({ length: 100 }, (_, index) => (index * 37) % 23);
  const tree = builder()
    .utility()
    .each(scores, (b, score, index) => b.do(...s.action(`${index}`, 'F'), { score: () => score }))
    .end()
    .build(options);
  const order = [...scores.keys()]
    .filter((index) => scores[index] > 0)
    .sort((one, other) => scores[other] - scores[one]);
  assert.equal(s.play(tree.createAgent(), 1), [`${order.join(' ')} F`]);
});

onBothEngines(test, 'a composite with nothing to pick fails', (options) => {
  for (const type of ['random', 'roundRobin', 'utility'])
    assert.is(builder()[type]().end().build(options).createAgent().tick(0), 'failure');
});

test.run();
