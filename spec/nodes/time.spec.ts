import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

onBothEngines(test, 'leaves get absolute time, and the agent knows the step', (options) => {
  const seen = [];
  const tree = builder()
    .do('look', (tick, _context, agent) => seen.push([tick, agent.now, agent.delta]) && 'success')
    .build(options);
  const ticked = tree.createAgent();
  for (const now of [-5, -5, 0.5]) ticked.tick(now);
  const advanced = tree.createAgent();
  for (const delta of [0.25, 0, 2]) advanced.advance(delta);
  assert.equal(seen, [
    [-5, -5, 0],
    [-5, -5, 0],
    [0.5, 0.5, 5.5],
    [0.25, 0.25, 0.25],
    [0.25, 0.25, 0],
    [2.25, 2.25, 2],
  ]);
});

onBothEngines(test, 'a bad time is refused before anything runs', (options) => {
  const s = stage();
  const agent = builder()
    .task(...s.task('A', 'R'))
    .build(options)
    .createAgent();
  for (const now of [NaN, Infinity, -Infinity, undefined, null, '7', 7n])
    thrown(() => agent.tick(now), RangeError, /advance\(dt, ctx\)/);
  s.play(agent, [5]);
  for (const now of [4.999, NaN, Infinity, '7'])
    thrown(() => agent.tick(now), RangeError, /at least 5.*advance\(dt, ctx\)/);
  for (const delta of [-0.1, NaN, Infinity, '1', null, undefined])
    thrown(() => agent.advance(delta), RangeError, /dt of advance/);
  assert.equal([s.take(), agent.now, agent.status], ['', 5, 'running']);
});

onBothEngines(test, 'halt keeps the clock and reset clears it', (options) => {
  const agent = builder().running().build(options).createAgent();
  agent.tick(9);
  agent.halt();
  thrown(() => agent.tick(1), RangeError, /at least 9/);
  agent.reset();
  assert.equal([agent.now, agent.delta, agent.tick(1), agent.delta], [0, 0, 'running', 0]);
});

onBothEngines(test, 'ten steps of 0.1 make 1', (options) => {
  const agent = builder().wait(1).build(options).createAgent();
  agent.advance(0);
  assert.is(Array.from({ length: 10 }, () => agent.advance(0.1)[0]).join(''), 'rrrrrrrrrs');
});

onBothEngines(test, 'a duration function is read once, when the duration begins', (options) => {
  const s = stage();
  const agent = builder()
    .wait((tick, length) => s.log.push(`read@${tick}`) && length)
    .build(options)
    .createAgent();
  assert.equal(s.play(agent, [1, 2, 3, 4], 2), ['read@1 R', 'R', 'S', 'read@4 R']);
  agent.halt();
  for (const length of [-1, NaN, '2', undefined])
    thrown(() => agent.tick(5, length), TickError, /wait: the duration must be/);
});

onBothEngines(test, 'waitUntil is running until its predicate holds', (options) => {
  const s = stage();
  assert.equal(
    s.play(
      builder()
        .waitUntil(...s.check('C', 'FFS'))
        .build(options)
        .createAgent(),
      3,
    ),
    ['C R', 'C R', 'C S'],
  );
});

function childTicksOf(chain, depth, options) {
  let ticks = 0;
  const open = chain.do('count', () => ++ticks && 'success');
  for (let level = 0; level < depth; level++) open.end();
  return [
    open
      .build({ ...options, clock: () => 0 })
      .createAgent()
      .tick(0),
    ticks,
  ];
}

onBothEngines(test, 'a loop cannot freeze a frame, even when the real clock stands still', (options) => {
  assert.equal(childTicksOf(builder().untilFailure(), 1, options), ['running', 10_000]);
  assert.equal(childTicksOf(builder().untilFailure({ maxPerTick: 1_500_000 }), 1, options), ['running', 1_500_000]);
  assert.equal(childTicksOf(builder().timeLoop(), 1, options), ['success', 1_000_000]);
});

onBothEngines(test, 'the limits of nested loops do not multiply', (options) => {
  assert.equal(childTicksOf(builder().untilFailure().timeLoop().timeTrial(), 3, options), ['running', 1_000_000]);
  const nested = builder()
    .untilFailure()
    .untilSuccess()
    .inverter()
    .untilSuccess()
    .counter(9999)
    .end()
    .end()
    .counter(4000)
    .end()
    .end();
  assert.is(nested.build(options).createAgent().tick(0), 'running');
});

test('a time loop reads the real clock by default', () => {
  const began = performance.now();
  assert.is(builder().timeLoop(2).success().end().build().createAgent().tick(0), 'success');
  assert.ok(performance.now() - began >= 2);
});

const DAYS_30 = 30 * 86_400;

function stepsUntilOver(agent, step) {
  let steps = 1;
  while (step(agent, steps) === 'running') steps++;
  return steps;
}

onBothEngines(test, 'a duration takes the same number of steps on a large clock', (options) => {
  for (const start of [0, DAYS_30, 1.8e9, -1.8e9, 2 ** 31 - 0.5]) {
    for (const [seconds, rate] of [
      [1, 10],
      [1, 60],
      [0.25, 144],
      [0.1, 30],
      [60, 60],
    ]) {
      const tree = builder().wait(seconds).build(options);
      const begun = (now) => {
        const agent = tree.createAgent();
        agent.tick(now);
        return agent;
      };
      const counts = [
        stepsUntilOver(begun(start), (agent) => agent.advance(1 / rate)),
        stepsUntilOver(begun(start), (agent, steps) => agent.tick(start + steps / rate)),
        stepsUntilOver(tree.createAgent({ snapshot: begun(0).snapshot(), now: start }), (agent) =>
          agent.advance(1 / rate),
        ),
      ];
      assert.equal(counts, Array(3).fill(Math.round(seconds * rate)), `${seconds} at ${rate} from ${start}`);
    }
  }
});

onBothEngines(test, 'a clock of whole milliseconds or microseconds is exact', (options) => {
  for (const start of [1.8e12, 1.8e15]) {
    for (const length of [1, 1000, 86_400_000]) {
      const agent = builder().wait(length).build(options).createAgent();
      assert.equal(stage().play(agent, [start, start + length - 1, start + length]), ['R', 'R', 'S']);
    }
  }
});

test.run();
