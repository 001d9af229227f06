// An unhandled rejection ends the process, so each of these specs also shows that there is none.
import { runInNewContext } from 'node:vm';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SnapshotError, TickError } from '../../lib/index.js';
import { builder, onBothEngines, settle, stage, thrown } from '../support/kit.js';

const rejects = async () => {
  throw new Error('too late');
};

const { error: realError } = console;
const logged = [];
test.before.each(() => {
  logged.length = 0;
  console.error = (_text, error) => logged.push(error.message);
});
test.after.each(() => Object.assign(console, { error: realError }));

/** Build options whose `onError` notes each message, and checks that it gets the tick's own context. */
function hearing(options) {
  const heard = [];
  const onError = (error, context) => heard.push(error instanceof TickError && context === 'npc' && error.message);
  return { heard, options: { ...options, onError } };
}

onBothEngines(test, "an async start's rejection fails the next tick, which stops the task", async (options) => {
  const s = stage();
  const hooks = { ...s.task('A', 'R')[1], start: rejects };
  const agent = builder().sequence().task('A', hooks).end().build(options).createAgent();
  agent.tick(0);
  await settle();
  const error = thrown(() => agent.tick(1), TickError, /^sequence > A: too late$/);
  assert.equal([error.cause.message, agent.status, agent.now, s.take()], ['too late', 'error', 1, 'A A.aborted']);
});

onBothEngines(test, 'a halt reports a rejection that no tick has, and so does a crowd', async (options) => {
  const tree = builder()
    .task('A', { start: rejects, update: () => 'running' })
    .build(options);
  const [agent, crowd] = [tree.createAgent(), tree.createCrowd()];
  crowd.add();
  agent.tick(0);
  crowd.tick(0);
  await settle();
  thrown(() => agent.halt(), TickError, /^A: too late$/);
  thrown(() => crowd.tick(1), AggregateError, /A: too late$/);
});

onBothEngines(test, 'with nothing to stop, onError hears of a rejection at once', async (engine) => {
  for (const status of ['success', 'running']) {
    const { heard, options } = hearing(engine);
    const task = builder()
      .task('A', { update: () => status, stop: rejects })
      .build();
    const agent = builder()
      .subtree(task, { context: () => 'inner' })
      .build(options)
      .createAgent();
    agent.tick(0, 'npc');
    agent.halt('npc');
    await settle();
    assert.equal(heard, ['subtree > A: too late']);
  }
});

onBothEngines(
  test,
  'without onError, every rejection is logged, and the next tick throws the first',
  async (options) => {
    const instant = (name) => [name, { update: () => 'success', stop: rejects }];
    const agent = builder()
      .sequence()
      .task(...instant('A'))
      .task(...instant('B'))
      .end()
      .build(options)
      .createAgent();
    agent.tick(0);
    await settle();
    assert.equal(logged, ['sequence > A: too late', 'sequence > B: too late']);
    thrown(() => agent.tick(1), TickError, /A: too late$/);
  },
);

onBothEngines(test, 'onError hears a rejection once, and the tick after it stops what was running', async (engine) => {
  const { heard, options } = hearing(engine);
  const s = stage();
  const start = runInNewContext('async () => { throw new Error("from another realm"); }');
  const agent = builder()
    .task('A', { ...s.task('A', 'R')[1], start })
    .build(options)
    .createAgent();
  agent.tick(0, 'npc');
  await settle();
  assert.equal([s.play(agent, 1, 'npc'), agent.status], [['A A.aborted F'], 'error']);
  assert.equal([heard, logged], [['A: from another realm'], []]);
});

onBothEngines(test, 'an onError that throws makes the next tick throw', async (options) => {
  const onError = (error) => {
    throw error;
  };
  const agent = builder()
    .effect('A', rejects)
    .build({ ...options, onError })
    .createAgent();
  agent.tick(0);
  await settle();
  thrown(() => agent.tick(1), TickError, /^A: too late$/);
});

onBothEngines(test, "a pooled agent is not stopped by its last entity's rejection", async (engine) => {
  const { heard, options } = hearing(engine);
  for (const build of [options, engine]) {
    const agent = builder()
      .task('A', { update: () => 'running', stop: rejects })
      .build(build)
      .createAgent();
    agent.tick(0, 'npc');
    agent.reset('npc');
    agent.tick(0, 'another');
    await settle();
    assert.is(agent.tick(1, 'another'), 'running');
  }
  assert.equal([heard, logged], [['A: too late'], ['A: too late']]);
});

onBothEngines(test, "a halt drops a doAsync's result, even a bad one", async (options) => {
  const agent = builder()
    .timeout(1)
    .doAsync('A', async () => ({}))
    .end()
    .build(options)
    .createAgent();
  agent.tick(0);
  await settle();
  assert.is(agent.tick(2), 'failure');
});

onBothEngines(test, "an async effect's rejection is an error of the effect", async (options) => {
  const agent = builder().sequence().effect('A', rejects).running().end().build(options).createAgent();
  assert.is(agent.tick(0), 'running');
  await settle();
  thrown(() => agent.tick(1), TickError, /^sequence > A: too late$/);
});

const ANSWERING = {
  do: (b) => b.do('A', rejects),
  condition: (b) => b.condition('A', rejects),
  waitUntil: (b) => b.waitUntil('A', rejects),
  guard: (b) => b.guard('A', rejects).success().end(),
  update: (b) => b.task('A', { update: rejects }),
  coroutine: (b) => b.coroutine('A', rejects),
  duration: (b) => b.wait(rejects, 'A'),
  score: (b) => b.utility().success({ name: 'A', score: rejects }).end(),
  weight: (b) => b.random().success({ name: 'A', weight: rejects }).end(),
};

for (const [kind, add] of Object.entries(ANSWERING)) {
  onBothEngines(test, `an async ${kind} is an error, and so is its rejection`, async (engine) => {
    const { heard, options } = hearing(engine);
    add(builder()).build(options).createAgent().tick(0, 'npc');
    const plain = add(builder()).build(engine).createAgent();
    thrown(() => plain.tick(0), TickError, /not a promise$/);
    await settle();
    assert.match(heard.join('\n'), /A: .* not a promise\n.*A: too late$/);
    thrown(() => plain.tick(1), TickError, /A: too late$/);
  });
}

onBothEngines(
  test,
  'a doAsync that was rejected in its run is an error, even if the next tick halts it',
  async (options) => {
    const agent = builder()
      .guard('on', (_tick, on) => on)
      .doAsync('A', rejects)
      .end()
      .build(options)
      .createAgent();
    for (const stop of [() => agent.tick(0, false), () => agent.halt()]) {
      agent.tick(0, true);
      await settle();
      thrown(stop, TickError, /^on > A: too late$/);
      assert.equal(agent.running(), []);
    }
  },
);

onBothEngines(test, 'an async save is refused, and the rejection of an async load is an error', async (options) => {
  const treeWith = (hooks) =>
    builder()
      .task('A', { update: () => 'running', ...hooks })
      .build(options);
  const [saving, loading] = [treeWith({ save: rejects, load() {} }), treeWith({ save() {}, load: rejects })];
  const [agent, saved] = [saving.createAgent(), loading.createAgent()];
  agent.tick(0);
  saved.tick(0);
  thrown(() => agent.snapshot(), SnapshotError, /^A: .*save returned a promise/);
  const loaded = loading.createAgent({ snapshot: saved.snapshot() });
  await settle();
  thrown(() => loaded.tick(1), TickError, /^A: too late$/);
});

test.run();
