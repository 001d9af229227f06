import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BuildError, TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

const PERIODIC = {
  repeat: (count) => builder().repeat({ period: 0.2 }).effect('act', count).end(),
  retry: (count) =>
    builder()
      .retry({ period: 0.2 })
      .condition('act', () => count() < 0)
      .end(),
  condition: (count) => builder().condition('act', () => count() < 0, { period: 0.2 }),
  guard: (count) =>
    builder()
      .guard('act', () => count() > 0, { period: 0.2 })
      .running()
      .end(),
  waitUntil: (count) => builder().waitUntil('act', () => count() < 0, { period: 0.2 }),
  service: (count) =>
    builder()
      .service('act', count, { period: () => 0.2 })
      .success()
      .end(),
};

for (const [type, make] of Object.entries(PERIODIC)) {
  onBothEngines(test, `a ${type} with a period keeps its rate at any frame rate, and has no bursts`, (options) => {
    for (const [start, rate] of [
      [0, 24],
      [0, 60],
      [0, 144],
      [1.8e9, 37],
    ]) {
      let calls = 0;
      const agent = make(() => ++calls)
        .build(options)
        .createAgent();
      for (let frame = 0; frame < 100 * rate; frame++) agent.tick(start + frame / rate);
      assert.is(calls, 500);
      stage().play(agent, [start + 200, start + 200.1, start + 200.15]);
      assert.is(calls, 501);
    }
  });
}

onBothEngines(test, 'a period may be a range, or never end', (options) => {
  const times = [];
  const agent = builder()
    .repeat({ period: [2, 6] })
    .effect('act', (tick) => times.push(tick))
    .end()
    .build(options)
    .createAgent({ seed: 1 });
  stage().play(agent, 400);
  const gaps = new Set(times.slice(1).map((time, index) => time - times[index]));
  assert.equal([...gaps].sort(), [2, 3, 4, 5, 6]);
  const s = stage();
  const lazy = builder()
    .condition(...s.check('C', 'SF'), { period: Infinity })
    .build(options)
    .createAgent();
  assert.equal(s.play(lazy, [0, 1e300]), ['C S', 'S']);
});

onBothEngines(test, 'a check that throws on the beat is asked again on the next tick', (options) => {
  const s = stage();
  const agent = builder()
    .condition(...s.check('C', 'XS'), { period: 9 })
    .build({ ...options, onError() {} })
    .createAgent();
  assert.equal(s.play(agent, 3), ['C F', 'C S', 'S']);
});

function runLengths(chain, options, runs) {
  const agent = chain.end().build(options).createAgent({ seed: 2 });
  return Array.from({ length: runs }, () => {
    let ticks = 1;
    while (agent.advance(1) === 'running') ticks++;
    return ticks;
  });
}

onBothEngines(
  test,
  'a count may be a range with both ends, or a function that is read when a run begins',
  (options) => {
    assert.equal([...new Set(runLengths(builder().repeat([2, 4]).success(), options, 60))].sort(), [2, 3, 4]);
    assert.equal([...new Set(runLengths(builder().retry([3, 3]).failure(), options, 5))], [3]);
    const counts = [3, 0, 2];
    assert.equal(
      runLengths(
        builder()
          .repeat(() => counts.shift())
          .success(),
        options,
        3,
      ),
      [3, 1, 2],
    );
    for (const bad of [-1, 1.5, NaN, '2'])
      thrown(
        () =>
          runLengths(
            builder()
              .repeat(() => bad)
              .success(),
            options,
            1,
          ),
        TickError,
        /^repeat: the count must be/,
      );
    for (const bad of [
      [1, 2.5],
      [2, 1],
      [-1, 1],
      [1, Infinity],
    ])
      thrown(() => builder().repeat(bad), BuildError, /times must be/);
  },
);

onBothEngines(test, 'a run that was saved with one kind of count goes on with another', (options) => {
  const counts = [4, [4, 4], () => 4];
  for (const before of counts) {
    for (const after of counts) {
      const agent = builder().repeat(before).success().end().build().createAgent();
      stage().play(agent, 2);
      const loaded = builder().repeat(after).success().end().build(options).createAgent({ snapshot: agent.snapshot() });
      assert.equal(stage().play(loaded, 2), ['R', 'S']);
    }
  }
});

onBothEngines(test, 'forget takes a name or a group, and refuses any other', (options) => {
  const heavy = (chain, name, duration) => chain.cooldown(duration, { name, group: 'heavy' }).success().end();
  const tree = heavy(heavy(builder().roundRobin(), 'slam', 9), 'stomp', 1)
    .end()
    .build(options);
  const agent = tree.createAgent();
  assert.equal(stage().play(agent, 3), ['S', 'F', 'F']);
  for (const name of ['heavy', 'stomp']) {
    agent.forget(name);
    assert.is(agent.advance(0), 'success');
  }
  for (const name of ['light', undefined])
    thrown(() => agent.forget(name), RangeError, /cannot forget .*no node has that name/);
});

onBothEngines(test, 'forgetting a place does not disturb the run that is under way', (options) => {
  for (const more of [{}, { shuffle: true }]) {
    const s = stage();
    const tree = builder()
      .sequence({ name: 'tour', keepPlace: true, ...more })
      .each('ABC', (b, name) => {
        const [, act] = s.action(name, 'RS');
        return b.do(name, (_tick, _context, self) => self.forget('tour') ?? act());
      })
      .end()
      .build(options);
    let agent = tree.createAgent({ seed: 1 });
    const log = [1, 2, 3, 4].map((now) => {
      agent.forget('tour');
      agent = tree.createAgent({ snapshot: agent.snapshot() });
      return s.play(agent, [now])[0];
    });
    assert.match(log.join(), /^(.) R,\1 (?!\1)(.) R,\2 (?!\1|\2)(.) R,\3 S$/);
  }
});

test.run();
