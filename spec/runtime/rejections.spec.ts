// An unhandled rejection ends the process, so each of these specs also shows that there is none.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SnapshotError, TickError } from '../../lib/index.js';
import { builder, onBothEngines, settle, stage, thrown } from '../support/kit.js';

const rejects = async () => {
  throw new Error('too late');
};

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
  'without onError, a rejection after a halt is logged, and thrown by any next tick',
  async (options) => {
    const agent = builder()
      .task('A', { update: () => 'running', stop: rejects })
      .build(options)
      .createAgent();
    const { error } = console;
    const logged = [];
    console.error = (_text, late) => logged.push(late.message);
    agent.tick(0);
    agent.reset();
    await settle();
    console.error = error;
    assert.equal(logged, ['A: too late']);
    thrown(() => agent.tick(0), TickError, /^A: too late$/);
    assert.is(agent.tick(1), 'running');
  },
);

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
