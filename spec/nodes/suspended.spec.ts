import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TickError } from '../../lib/index.js';
import { builder, onBothEngines, settle, stage, thrown } from '../support/kit.js';

function asyncAgent(options) {
  const runs = [];
  const fn = (_tick, _context, _agent, signal) =>
    new Promise((resolve, reject) => runs.push({ resolve, reject, signal }));
  return { runs, agent: builder().doAsync('fetch', fn).build(options).createAgent() };
}

onBothEngines(test, 'doAsync is running until the first tick after its promise settles', async (options) => {
  const { runs, agent } = asyncAgent(options);
  for (const [value, status] of [
    [undefined, 'success'],
    ['success', 'success'],
    ['failure', 'failure'],
  ]) {
    assert.equal([agent.tick(0), agent.tick(0)], ['running', 'running']);
    runs.at(-1).resolve(value);
    await settle();
    assert.is(agent.tick(0), status);
  }
  assert.equal(
    runs.map(({ signal }) => signal.aborted),
    [false, false, false],
  );
});

onBothEngines(
  test,
  'a halt aborts the signal, and a late result or rejection reaches no later run',
  async (options) => {
    const { runs, agent } = asyncAgent(options);
    for (const stop of ['halt', 'reset']) {
      agent.tick(0);
      agent[stop]();
    }
    agent.tick(0);
    assert.equal(
      runs.map(({ signal }) => signal.aborted),
      [true, true, false],
    );
    runs[0].resolve('success');
    runs[1].reject(new Error('late'));
    await settle();
    assert.is(agent.tick(1), 'running');
  },
);

onBothEngines(test, 'a rejection or a bad value is an error of the doAsync', async (options) => {
  const { runs, agent } = asyncAgent(options);
  for (const [how, value, message] of [
    ['reject', new Error('no route'), /fetch: no route/],
    ['reject', undefined, /fetch: undefined/],
    ['resolve', 'running', /not "running"/],
  ]) {
    agent.tick(0);
    runs.at(-1)[how](value);
    await settle();
    thrown(() => agent.tick(0), TickError, message);
  }
  thrown(
    () =>
      builder()
        .doAsync('eager', () => 'success')
        .build(options)
        .createAgent()
        .tick(0),
    TickError,
    /must be a promise/,
  );
});

onBothEngines(test, 'a coroutine waits a tick or a duration, and wakes with the time', (options) => {
  const s = stage();
  function* dance(tick, context) {
    s.log.push(`${context}@${tick}`);
    s.log.push(yield);
    s.log.push(yield 0);
    s.log.push(yield 2);
    s.log.push(yield () => 1);
    return 'failure';
  }
  const agent = builder().coroutine('dance', dance).build(options).createAgent();
  assert.equal(s.play(agent, [1], 'first'), ['first@1 R']);
  assert.equal(s.play(agent, [1, 1, 2, 3, 4, 5], 'later'), ['1 R', '1 R', 'R', '3 R', '4 F', 'later@5 R']);
  assert.is(
    builder()
      .coroutine('nothing', function* () {})
      .build(options)
      .createAgent()
      .tick(0),
    'success',
  );
});

onBothEngines(test, "halting runs a coroutine's finally blocks, even past one that yields", (options) => {
  const s = stage();
  function* hold(_tick, context) {
    try {
      try {
        yield 100;
      } finally {
        s.log.push('inner');
        if (context.yields) yield;
      }
    } finally {
      s.log.push('outer');
    }
  }
  const agent = builder().coroutine('hold', hold).build(options).createAgent();
  agent.tick(0, {});
  agent.halt();
  assert.is(s.take(), 'inner outer');
  agent.tick(0, { yields: true });
  thrown(() => agent.halt(), TickError, /hold: .*cannot yield/);
  assert.is(s.take(), 'inner outer');
});

onBothEngines(test, 'a coroutine that is none, or yields or returns nonsense, is an error', (options) => {
  const cases = [
    [() => 'success', /must be a generator/],
    [async function* () {}, /not async/],
    [
      function* () {
        yield -1;
      },
      /what is yielded must be/,
    ],
    [
      function* () {
        yield 'running';
      },
      /what is yielded must be/,
    ],
    [
      function* () {
        yield* [];
        return true;
      },
      /not true/,
    ],
  ];
  for (const [fn, message] of cases)
    thrown(() => builder().coroutine('co', fn).build(options).createAgent().tick(0), TickError, message);
});

test.run();
