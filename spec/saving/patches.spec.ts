import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { SnapshotError, TickError } from '../../lib/index.js';
import { observe, toText } from '../../lib/inspect/index.js';
import { builder, onBothEngines, settle, stage, throughJson, thrown } from '../support/kit.js';

const MOVES = {
  loading: (agent, tree, options) =>
    tree.createAgent({ snapshot: throughJson(agent.snapshot()), migrate: true, ...options }),
  setTree(agent, tree, options) {
    agent.setTree(tree, {}, options);
    return agent;
  },
};

/** A composite of scripted tasks, as in `row(s, 'sequence', { walk: 'S', dig: 'R' })`. */
const row = (s, type, scripts, options) =>
  builder()
    [type](options)
    .each(Object.entries(scripts), (inner, entry) => inner.task(...s.task(...entry)))
    .end();

/** Makes trees that hold a seat while a wait of the given name runs. */
const seated = (s, options) => (leaf) =>
  builder()
    .scope(...s.scope('seat'))
    .wait(5, leaf)
    .end()
    .build(options);

for (const [way, move] of Object.entries(MOVES)) {
  const spec = (name, body) => onBothEngines(test, `${name}, by ${way}`, body);

  spec('a running task goes on after nodes are added, reordered and wrapped around it', (options) => {
    const s = stage();
    const agent = row(s, 'sequence', { walk: 'S', dig: 'R', rest: 'S' }).build(options).createAgent();
    s.play(agent, 1);
    const edited = builder()
      .sequence()
      .task(...s.task('rest', 'S'))
      .inverter()
      .task(...s.task('dig', 'F'))
      .end()
      .task(...s.task('walk', 'S'))
      .end();
    assert.equal(s.play(move(agent, edited.build(options)), 1), ['dig dig.failure walk.start walk walk.success S']);
  });

  spec('a key carries a count through a rename, and without one it is dropped', (options) => {
    const treeOf = (names) => builder().limit(1, names).success().end().build(options);
    const [kept, lost] = [{ name: 'new', key: 'old' }, { name: 'new' }].map((names) => {
      const agent = treeOf({ name: 'old' }).createAgent();
      agent.tick(0, {});
      const drops = [];
      return [move(agent, treeOf(names), { onDrop: (dropped) => drops.push(dropped) }).tick(1, {}), drops];
    });
    assert.equal(kept, ['failure', []]);
    assert.equal(lost, ['success', [{ path: ['old'], type: 'limit', name: 'old', state: { count: 1 } }]]);
  });

  spec('a turn and a parallel’s results follow the children', (options) => {
    const s = stage();
    const turns = row(s, 'roundRobin', { a: 'S', b: 'S', c: 'S' }).build(options).createAgent();
    s.play(turns, 1);
    const reordered = row(s, 'roundRobin', { c: 'S', a: 'S', d: 'S', b: 'S' }).build(options);
    assert.equal(s.play(move(turns, reordered), 1), ['d.start d d.success S']);

    const both = row(s, 'parallel', { done: 'S', slow: 'R' }).build(options).createAgent();
    s.play(both, 1);
    const widened = row(s, 'parallel', { slow: 'S', added: 'S', done: 'S' }).build(options);
    assert.equal(s.play(move(both, widened), 1), ['slow slow.success added.start added added.success S']);
  });

  spec('state that two nodes could have goes to neither', (options) => {
    const limits = (count) =>
      builder()
        .selector()
        .each(Array(count).fill(), (inner) => inner.limit(1, 'gift').success().end())
        .end()
        .build(options);
    const agent = limits(1).createAgent();
    agent.tick(0, {});
    const drops = [];
    const moved = move(agent, limits(2), { onDrop: ({ name }) => drops.push(name) });
    assert.equal([drops, [1, 2, 3].map((now) => moved.tick(now, {}))], [['gift'], ['success', 'success', 'failure']]);
  });

  spec('each use of a subtree keeps its own state', (options) => {
    const gun = builder().limit(1, 'ammo').success().end().build();
    const treeOf = (...hands) =>
      builder()
        .match('hand', (_tick, hand) => hand)
        .each(hands, (inner, hand) => inner.subtree(gun, { name: hand, when: hand }))
        .end()
        .build(options);
    const agent = treeOf('left', 'right').createAgent();
    agent.tick(0, 'left');
    const moved = move(agent, treeOf('tail', 'right', 'left'));
    assert.equal(
      ['left', 'right', 'tail'].map((hand) => moved.tick(1, hand)),
      ['failure', 'success', 'success'],
    );
  });

  spec('a scope whose running leaf has gone is stopped once, and begins afresh', (options) => {
    const s = stage();
    const treeOf = seated(s, options);
    const agent = treeOf('eat').createAgent();
    s.play(agent, 1);
    const moved = move(agent, treeOf('drink'));
    assert.is(s.log.join(), way === 'setTree' ? 'seat.aborted' : '');
    assert.equal(s.play(moved, 1), ['seat.aborted seat.start R']);
  });

  spec('events, switches, the clock and the stream come along', (options) => {
    const treeOf = (extra) =>
      builder()
        .sequence()
        .each(extra, (inner) => inner.success())
        .failure({ name: 'block', enabled: true })
        .waitFor('bell')
        .end()
        .build(options);
    const [agent, twin] = [0, 0].map(() => treeOf([]).createAgent({ seed: 3 }));
    agent.tick(7, {});
    agent.disable('block');
    agent.send('bell');
    const moved = move(agent, treeOf([1]));
    assert.equal([moved.now, moved.random(), moved.isEnabled('block')], [7, twin.random(), false]);
    assert.is(moved.tick(8, {}), 'success');
  });
}

onBothEngines(test, 'an activity that has gone cannot be loaded without onDrop, which gets its state', (options) => {
  const hooks = { start: () => ({ seat: 4 }), update: () => 'running', stop() {} };
  const agent = builder().sequence('day').task('sit', hooks).end().build(options).createAgent();
  agent.tick(0, {});
  const tree = builder().sequence('day').success().end().build(options);
  const snapshot = agent.snapshot();
  thrown(() => tree.createAgent({ snapshot }), SnapshotError, /success.*migrate|migrate.*success/s);
  assert.equal(thrown(() => tree.createAgent({ snapshot, migrate: true }), SnapshotError, /onDrop/).path, [
    'day',
    'sit',
  ]);
  const drops = [];
  tree.createAgent({ snapshot, migrate: true, context: 'me', onDrop: (...args) => drops.push(args) });
  assert.equal(drops, [[{ path: ['day', 'sit'], type: 'task', name: 'sit', state: { seat: 4 } }, 'me']]);
});

onBothEngines(test, 'a stop that is owed is made by a halt, and survives another save', (options) => {
  const s = stage();
  const treeOf = seated(s, options);
  const agent = treeOf('eat').createAgent();
  s.play(agent, 1);
  const tree = treeOf('drink');
  const again = tree.createAgent({ snapshot: throughJson(MOVES.loading(agent, tree).snapshot()) });
  again.halt({});
  again.halt({});
  assert.is(s.take(), 'seat.aborted');
});

onBothEngines(test, 'setTree keeps promises, generators and observers', async (options) => {
  let arrive;
  const log = [];
  const treeOf = (extra) =>
    builder()
      .parallel()
      .each(extra, (inner, name) => inner.success(name))
      .doAsync('fetch', () => log.push('fetch') && new Promise((resolve) => (arrive = resolve)))
      .coroutine('dance', function* () {
        log.push('left');
        yield;
        log.push('right');
      })
      .end()
      .build(options);
  const agent = treeOf([]).createAgent();
  const seen = new Set();
  observe(agent, ({ path }) => path && seen.add(path.at(-1)));
  agent.tick(0, {});
  const tree = treeOf(['added']);
  agent.setTree(tree, {});
  assert.match(toText(tree, agent), 'added');
  arrive('success');
  await settle();
  assert.equal([agent.tick(1, {}), log, seen.has('added')], ['success', ['fetch', 'left', 'right'], true]);
});

onBothEngines(test, 'a setTree that fails changes nothing', (options) => {
  const s = stage();
  const treeOf = (name) =>
    builder()
      .limit(5, name)
      .task(...s.task(`${name} task`, 'R'))
      .end()
      .build(options);
  const tree = treeOf('old');
  const crowd = tree.createCrowd();
  const agents = [crowd.add('a'), crowd.add('b')];
  crowd.tick(0);
  s.take();
  const before = crowd.snapshot();
  const onDrop = (_dropped, context) => assert.is(context, 'a', 'refused');
  thrown(() => crowd.setTree(treeOf('new'), { onDrop }), Error, /refused/);
  thrown(() => agents[1].setTree(treeOf('new'), 'b', { onDrop }), Error, /refused/);
  thrown(() => crowd.setTree(tree.root), TypeError, /built tree/);
  thrown(() => agents[0].setTree(undefined, 'a'), TypeError, /built tree/);
  assert.equal([crowd.snapshot(), s.log], [before, []]);

  const restless = builder().do('swap', (_tick, context, agent) => agent.setTree(tree, context));
  thrown(() => restless.build(options).createAgent().tick(0, {}), TickError, /cannot set the tree of/);
});

onBothEngines(test, 'what onDrop does to the agents holds', (options) => {
  const s = stage();
  const treeOf = (name) =>
    builder()
      .sequence()
      .limit(1, name)
      .success(name)
      .end()
      .task(...s.task('dig', 'R'))
      .end()
      .build(options);
  const crowd = treeOf('old').createCrowd();
  const agent = crowd.add({});
  crowd.tick(0);
  const tree = treeOf('new');
  let newcomer;
  const onDrop = () => {
    crowd.remove(agent);
    newcomer = crowd.add({});
  };
  crowd.setTree(tree, { onDrop });
  agent.halt({});
  assert.is(s.take(), 'dig.start dig dig.aborted');
  assert.match(toText(tree, newcomer), 'new');
});

onBothEngines(test, 'a task that gains or loses a mapper is stopped with the context that it began with', (options) => {
  const log = [];
  const hooks = {
    start: (_tick, context) => log.push(`+${context}`),
    stop: (_tick, context) => log.push(`-${context}`),
  };
  const inner = builder().scope('hold', hooks).running().end().build();
  const [plain, mapped] = [{}, { context: () => 'hand' }].map((own) => builder().subtree(inner, own).build(options));
  const agent = plain.createAgent();
  for (const tree of [mapped, plain]) {
    agent.tick(0, 'body');
    agent.setTree(tree, 'body');
  }
  assert.is(log.join(' '), '+body -body +hand -hand');
});

onBothEngines(test, 'onDrop gets an aborted activity that has lost its stop, with ids for references', (options) => {
  const references = { idOf: ({ id }) => id, find: () => null };
  const start = () => ({ bench: { id: 4 } });
  const before = builder()
    .scope('sit', { start, stop() {} })
    .running('chat')
    .end();
  const agent = before.build({ ...options, references }).createAgent();
  agent.tick(0, {});
  const after = builder().scope('sit', { start }).running('doze').end().build(options);
  const drops = [];
  after.createAgent({ snapshot: agent.snapshot(), migrate: true, onDrop: ({ state }) => drops.push(state) });
  assert.equal(drops, [{ bench: 4 }]);
});

onBothEngines(
  test,
  'nested unnamed nodes around the same names keep their own state as children come and go',
  (options) => {
    const treeOf = (outer, inner) =>
      builder()
        .roundRobin()
        .failure()
        .roundRobin()
        .success('only name')
        .each(inner, (b) => b.failure())
        .end()
        .each(outer, (b) => b.failure())
        .end()
        .build(options);
    const agent = treeOf([1], [1]).createAgent();
    agent.tick(0, {});
    agent.setTree(treeOf([], [1, 2]), {});
    assert.is(agent.tick(1, {}), 'success');
  },
);

test.run();
