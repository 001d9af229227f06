import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SnapshotError, TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

const breaks = (message) => () => {
  throw new Error(message);
};

onBothEngines(
  test,
  'a throwing leaf cleans up in tree order, reports its path, and leaves the agent usable',
  (options) => {
    const s = stage();
    // biome-ignore format: tree shape
    const agent = builder()
    .scope(...s.scope('outer'))
      .parallel()
        .task(...s.task('A', 'R'))
        .sequence('work').task(...s.task('B', 'RXR')).end()
        .task(...s.task('C', 'R'))
      .end()
    .end()
    .build(options).createAgent();
    const first = s.play(agent, 1);
    const error = thrown(() => agent.tick(2), TickError, /^outer > parallel > work > B: B broke$/);
    assert.equal(
      [error.name, error.path, error.cause.message],
      ['TickError', ['outer', 'parallel', 'work', 'B'], 'B broke'],
    );
    assert.is(s.take(), 'A B A.aborted B.aborted C.aborted outer.aborted');
    assert.equal([agent.status, agent.running()], ['error', []]);
    assert.equal(s.play(agent, 1), first);
  },
);

onBothEngines(test, 'an error in an earlier branch stops the later one that was running', (options) => {
  const s = stage();
  const agent = builder()
    .reactiveSelector()
    .condition(...s.check('C', 'FX'))
    .task(...s.task('A', 'R'))
    .end()
    .build(options)
    .createAgent();
  s.play(agent, 1);
  thrown(() => agent.tick(2), TickError, /C broke/);
  assert.is(s.take(), 'C A.aborted');
});

onBothEngines(test, 'a result that the node does not allow is an error', (options) => {
  const cases = [
    ['do', true],
    ['do', 'Success'],
    ['do', null],
    ['condition', 1],
    ['condition', 'success'],
    ['waitUntil', undefined],
  ];
  for (const [type, value] of cases) {
    thrown(
      () =>
        builder()
          [type]('odd', () => value)
          .build(options)
          .createAgent()
          .tick(0),
      TickError,
      /^odd: the result must be/,
    );
  }
  thrown(
    () =>
      builder()
        .guard('odd', () => 0)
        .success()
        .end()
        .build(options)
        .createAgent()
        .tick(0),
    TickError,
    /true or false, not 0/,
  );
});

onBothEngines(test, 'whatever is thrown becomes the cause', (options) => {
  for (const value of [undefined, null, 'text', Symbol('odd'), Object.create(null)]) {
    const agent = builder()
      .do('odd', () => {
        throw value;
      })
      .build(options)
      .createAgent();
    assert.is(thrown(() => agent.tick(0), TickError, /^odd: /).cause, value);
  }
});

onBothEngines(test, 'onError takes the error, and the tick fails', (options) => {
  const seen = [];
  const onError = (error, context, agent) => seen.push([error.path, context, agent.status]);
  const agent = builder()
    .inverter()
    .do('bad', breaks('no'))
    .end()
    .build({ ...options, onError })
    .createAgent();
  assert.is(agent.tick(0, 'context'), 'failure');
  assert.equal(seen, [[['inverter', 'bad'], 'context', 'error']]);
});

onBothEngines(test, 'a start that throws gets no stop', (options) => {
  const s = stage();
  const agent = builder()
    .task('A', { ...s.task('A', 'R')[1], start: breaks('early') })
    .build(options)
    .createAgent();
  thrown(() => agent.tick(0), TickError, /early/);
  assert.is(s.take(), '');
});

onBothEngines(test, 'when stops throw, the others still run and the first is reported', (options) => {
  const s = stage();
  const clumsy = (name) => [name, { update: () => 'running', stop: breaks(name) }];
  const tree = builder()
    .guard('on', (_tick, on) => on)
    .parallel()
    .task(...clumsy('first'))
    .task(...clumsy('second'))
    .task(...s.task('A', 'R'))
    .end()
    .end();
  const agent = tree.build(options).createAgent();
  for (const [stopAll, status] of [
    [() => agent.tick(0, false), 'error'],
    [() => agent.halt(), 'ready'],
    [() => agent.reset(), 'ready'],
  ]) {
    agent.tick(0, true);
    assert.equal(thrown(stopAll, TickError, /first$/).path, ['on', 'parallel', 'first']);
    assert.equal([s.take(), agent.status], ['A.start A A.aborted', status]);
  }
});

onBothEngines(test, 'ticking or saving an agent from inside its own tick or halt is an error', (options) => {
  for (const reenter of [(agent) => agent.tick(9), (agent) => agent.advance(1), (agent) => agent.snapshot()]) {
    const hooks = {
      update: (_tick, now, _state, self) => (now ? reenter(self) : 'running'),
      stop: (_t, _c, _s, _o, self) => reenter(self),
    };
    const agent = builder().task('again', hooks).build(options).createAgent();
    thrown(() => agent.tick(1, true), TickError, /inside its own tick/);
    agent.tick(1, false);
    thrown(() => agent.halt(), TickError, /inside its own tick/);
    assert.is(agent.now, 1);
  }
});

onBothEngines(test, 'a leaf may tick another agent of the same tree', (options) => {
  const tree = builder()
    .sequence()
    .do('lead', (tick, follower) => follower?.tick(tick) ?? 'success')
    .wait(1)
    .end()
    .build(options);
  assert.equal(stage().play(tree.createAgent(), [0, 1, 2], tree.createAgent()), ['R', 'R', 'S']);
});

onBothEngines(test, 'a leaf that halts or resets its own agent ends the tick there', (options) => {
  for (const verb of ['halt', 'reset']) {
    const s = stage();
    const die = (agent) => agent[verb]() ?? (s.log.push('returns') && 'success');
    const leaves = [
      ['do', (_tick, _context, agent) => die(agent)],
      ['task', { update: (_tick, _context, _state, agent) => die(agent) }],
      ['task', { start: (_tick, _context, agent) => die(agent), update: s.action('update', 'R')[1] }],
      [
        'coroutine',
        function* (_tick, _context, agent) {
          yield die(agent) && 1;
        },
      ],
    ];
    for (const [type, leaf] of leaves) {
      const agent = builder()
        .parallel()
        .task(...s.task('A', 'R'))
        [type]('die', leaf)
        .do(...s.action('B', 'S'))
        .end()
        .build(options)
        .createAgent();
      assert.equal(s.play(agent, [4]), ['A.start A returns A.aborted F']);
      assert.equal([agent.status, agent.now], ['ready', verb === 'halt' ? 4 : 0]);
    }
  }
});

onBothEngines(test, 'a reset asked for by a stop takes effect, with its seed', (options) => {
  const stop = (_tick, _context, _state, _outcome, self) => self.reset(undefined, { seed: 4 });
  const tree = builder()
    .task('A', { update: () => 'running', stop })
    .build(options);
  const agent = tree.createAgent();
  agent.tick(3);
  agent.halt();
  assert.equal(agent.snapshot(), tree.createAgent({ seed: 4 }).snapshot());
});

onBothEngines(test, 'hooks get their state, the agent, and their own object as this', (options) => {
  class Walk {
    log = [];
    start = (tick) => ({ since: tick });
    update(tick, _context, state) {
      return tick > state.since ? 'failure' : 'running';
    }
    stop(...args) {
      this.log.push(args);
    }
  }
  const walk = new Walk();
  const agent = builder().task('walk', walk).build(options).createAgent();
  agent.tick(1, 'context');
  assert.equal(agent.running(), [{ path: ['walk'], type: 'task', name: 'walk' }]);
  agent.tick(2, 'context');
  assert.equal(walk.log, [[2, 'context', { since: 1 }, 'failure', agent]]);
});

test('only a switchable name can be switched', () => {
  const agent = builder().sequence('plain').success({ name: 'extra', enabled: false }).end().build().createAgent();
  assert.not(agent.isEnabled('extra'));
  agent.enable('extra');
  assert.ok(agent.isEnabled('extra'));
  for (const verb of ['enable', 'disable', 'isEnabled']) {
    thrown(() => agent[verb]('plain'), RangeError, /"plain": it is not switchable; add enabled: true/);
    thrown(() => agent[verb]('constructor'), RangeError, /no node has that name/);
  }
});

onBothEngines(test, 'what a leaf does after resetting its own agent is done to the new life', (options) => {
  const seen = [];
  const respawn = (_tick, _context, _state, self) => {
    self.reset(undefined, { seed: 4 });
    seen.push(self.isEnabled('old'), self.random());
    self.enable('x');
    return 'running';
  };
  const stop = (_tick, _context, _state, _outcome, self) => self.disable('old') ?? self.random();
  const tree = builder()
    .sequence()
    .task('respawn', { update: respawn, stop })
    .success({ name: 'x', enabled: false })
    .success({ name: 'old', enabled: true })
    .end()
    .build(options);
  const [agent, fresh] = [tree.createAgent(), tree.createAgent({ seed: 4 })];
  agent.disable('old');
  agent.tick(3);
  fresh.enable('x');
  assert.equal(seen, [true, fresh.random()]);
  assert.equal(agent.snapshot(), fresh.snapshot());
});

onBothEngines(test, 'a save hook cannot halt, reset, tick or remove its own agent', (options) => {
  for (const meddle of [
    (agent) => agent.halt(),
    (agent) => agent.reset(),
    (agent) => agent.tick(5),
    (agent, crowd) => crowd.remove(agent),
  ]) {
    const s = stage();
    const hooks = { ...s.task('A', 'R')[1], save: () => meddle(agent, crowd), load: () => undefined };
    const crowd = builder().task('A', hooks).build(options).createCrowd();
    const agent = crowd.add();
    crowd.tick(0);
    thrown(() => agent.snapshot(), SnapshotError, /^A: .*inside its own snapshot/);
    crowd.tick(1);
    crowd.remove(agent);
    assert.is(s.take(), 'A.start A A A.aborted');
  }
});

test.run();
