import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fromJSON, toJSON } from '../../lib/formats/index.js';
import { BuildError, TickError } from '../../lib/index.js';
import { observe, toText } from '../../lib/inspect/index.js';
import { builder, onBothEngines, stage, throughJson, thrown } from '../support/kit.js';

/** A `next` that logs what it hears and gives these answers in turn. */
const answering =
  (s, ...answers) =>
  (_tick, _context, _state, child, outcome) =>
    s.log.push(`next(${child},${outcome})`) && answers.shift();

const overTwo = (s, hooks, [first, second] = ['RS', 'F']) =>
  builder()
    .composite('own', hooks)
    .task(...s.task('A', first))
    .do(...s.action('B', second))
    .end();

onBothEngines(test, "next hears each child's outcome, and picks a child or a status", (options) => {
  const s = stage();
  const agent = overTwo(s, { next: answering(s, 1, 0, 'running', 1, 1, 'success', 'failure') })
    .build(options)
    .createAgent();
  assert.equal(s.play(agent, 4), [
    'next(-1,undefined) B next(1,failure) A.start A R',
    'A A.success next(0,success) R',
    'next(-1,undefined) B next(1,failure) B next(1,failure) S',
    'next(-1,undefined) F',
  ]);
});

onBothEngines(test, 'interrupts is asked on later ticks of a child, and halts it', (options) => {
  const s = stage();
  const interrupts = (tick, _context, _state, child) => s.log.push(`interrupts(${child})`) && tick === 4;
  const hooks = { next: answering(s, 'running', 0, 1, 'failure'), interrupts };
  assert.equal(s.play(overTwo(s, hooks, ['R', 'S']).build(options).createAgent(), 4).slice(1), [
    'next(-1,undefined) A.start A R',
    'interrupts(0) A R',
    'interrupts(0) A.aborted next(0,aborted) B next(1,success) F',
  ]);
});

onBothEngines(
  test,
  'it has one stop for each start, after its child, and its state and this in every hook',
  (options) => {
    const s = stage();
    class Own {
      word = 'own';
      start = () => ({ tries: 0 });
      next(_tick, _context, state, child) {
        return child < 0 || ++state.tries < 2 ? 0 : 'success';
      }
      stop(_tick, _context, state, outcome) {
        s.log.push(`${this.word}.${outcome}.${state.tries}`);
      }
    }
    const agent = overTwo(s, new Own(), ['SSSR', 'S']).build(options).createAgent();
    assert.is(s.play(agent, 2)[0], 'A.start A A.success A.start A A.success own.success.2 S');
    agent.halt();
    assert.is(s.take(), 'A.aborted own.aborted.1');
  },
);

onBothEngines(test, 'it displaces only if it has start or stop, and is a check for what is in it', (options) => {
  const secondTick = (type, moreHooks, pick) => {
    const s = stage();
    const decline = type === 'reactiveSelector' ? 'failure' : 'success';
    const next = (tick, _context, _state, child) => (tick > 1 && child < 0 ? (pick ?? decline) : decline);
    const tree = builder()
      [type]()
      .composite('own', { next, ...moreHooks })
      .task(...s.task('A', 'R'))
      .end()
      .task(...s.task('B', 'R'))
      .end();
    return s.play(tree.build(options).createAgent(), 2)[1];
  };
  assert.is(secondTick('reactiveSelector', {}), 'B R');
  assert.is(secondTick('reactiveSelector', { stop() {} }), 'B.aborted B.start B R');
  assert.is(secondTick('reactiveSequence', {}, 0), 'B.aborted A.start A R');
});

onBothEngines(test, 'a disabled child counts as failed', (options) => {
  const s = stage();
  const tree = builder()
    .composite('own', { next: answering(s, 0, 'success') })
    .running({ name: 'off', enabled: false })
    .end();
  assert.equal(s.play(tree.build(options).createAgent(), 1), ['next(-1,undefined) next(0,failure) S']);
});

onBothEngines(test, "it shares the loops' allowance, and goes on with its pick in the next tick", (options) => {
  let [ticks, fresh] = [0, 0];
  const next = (_tick, _context, _state, child) => (child < 0 && fresh++ && 0) || 0;
  const tree = builder()
    .untilFailure()
    .composite('endless', { next })
    .effect('count', () => ticks++)
    .end()
    .end()
    .build(options);
  const agent = tree.createAgent();
  assert.equal([agent.tick(0), ticks], ['running', 1_000_000]);
  assert.equal([tree.createAgent({ snapshot: agent.snapshot() }).tick(1), ticks, fresh], ['running', 2_000_000, 1]);
});

onBothEngines(test, 'a bad answer is an error of the composite', (options) => {
  for (const answer of [2, -1, 0.5, undefined, true, 'aborted']) {
    const agent = overTwo(stage(), { next: () => answer })
      .build(options)
      .createAgent();
    thrown(() => agent.tick(0), TickError, /^own: what next returns must be a status, or a child's index below 2/);
  }
  const agent = overTwo(stage(), { next: () => 0, interrupts: () => 1 })
    .build(options)
    .createAgent();
  agent.tick(0);
  thrown(() => agent.tick(1), TickError, /^own: .*true or false, not 1/);
  thrown(() => builder().composite('own', {}), BuildError, /the hook next must be a function/);
  thrown(() => builder().composite('own', { next() {}, interrupt() {} }), BuildError, /unknown hook "interrupt"/);
});

onBothEngines(test, 'it goes through JSON and a snapshot, and shows in the views', (options) => {
  const s = stage();
  const leaves = {
    own: {
      start: () => new Set([7]),
      next: (_tick, _context, seen, child) => (child < 0 ? 1 : seen.has(7) && child === 1 ? 'success' : 'failure'),
      save: (seen) => [...seen],
      load: (list) => new Set(list),
    },
    A: s.task('A', 'S')[1],
    B: s.action('B', 'RS')[1],
  };
  const built = builder().composite('own', leaves.own).task('A', leaves.A).do('B', leaves.B).end().build();
  const tree = fromJSON(throughJson(toJSON(built)), leaves, options);
  const agent = tree.createAgent();
  s.play(agent, 1);
  assert.is(toText(tree, agent), 'composite "own"  ▶ running\n├─ task "A"\n└─ do "B"  ▶ running');
  const loaded = tree.createAgent({ snapshot: throughJson(agent.snapshot()) });
  observe(loaded, ({ type, status, path }) => s.log.push(`${path.at(-1)}:${status ?? type}`));
  assert.equal(s.play(loaded, 1), ['own:tick B:tick B B:success own:success S']);
});

test.run();
