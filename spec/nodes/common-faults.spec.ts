import { test } from 'uvu';
import * as assert from 'uvu/assert';
// Faults that users of behaviour-tree libraries often meet.
import { TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

/** `write` gets the stage and returns a finished chain; `expected` is what each tick does. */
function plays(name, write, expected, times = expected.length) {
  onBothEngines(test, name, (options) => {
    const s = stage();
    assert.equal(s.play(write(s).build(options).createAgent(), times), expected);
  });
}

const goOrSit = (check, go) => (s) =>
  builder()
    .reactiveSelector()
    .reactiveSequence()
    .condition(...s.check('C', check))
    .task(...s.task('Go', go))
    .end()
    .task(...s.task('Sit', 'R'))
    .end();

plays('an action that loses its branch is told', goOrSit('SF', 'R'), [
  'C Go.start Go R',
  'C Go.aborted Sit.start Sit R',
]);

plays('an action that finishes is not also interrupted', goOrSit('S', 'RS'), ['C Go.start Go R', 'C Go Go.success S']);

plays(
  'a guard that fails cleans up its child, and its parallel the sibling',
  (s) =>
    builder()
      .parallel()
      .guard(...s.check('C', 'SF'))
      .task(...s.task('A', 'R'))
      .end()
      .task(...s.task('B', 'R'))
      .end(),
  ['C A.start A B.start B R', 'C A.aborted B B.aborted F'],
);

const DECORATORS = {
  inverter: [],
  alwaysSucceed: [],
  alwaysFail: [],
  repeat: [2],
  retry: [2],
  guard: ['open', () => true],
  timeout: [9],
  cooldown: [9],
  once: [],
  scope: ['quiet', {}],
  enabler: ['C'],
  disabler: ['C'],
};
for (const [type, args] of Object.entries(DECORATORS)) {
  plays(
    `${type} passes an interruption down to the running child alone`,
    (s) =>
      builder()
        .reactiveSequence()
        .condition(...s.check('C', 'SF'))
        [type](...args)
        .sequence()
        .task(...s.task('A', 'S'))
        .task(...s.task('B', 'R'))
        .end()
        .end()
        .end(),
    ['C A.start A A.success B.start B R', 'C B.aborted F'],
  );
}

plays(
  "a stopped parallel's children are cleaned up once each",
  (s) =>
    builder()
      .reactiveSequence()
      .condition(...s.check('C', 'SF'))
      .parallel()
      .task(...s.task('A', 'R'))
      .task(...s.task('B', 'R'))
      .end()
      .end(),
  ['C A.start A B.start B R', 'C A.aborted B.aborted F', 'C F'],
);

plays(
  'the old action stops before the new one starts',
  (s) =>
    builder()
      .reactiveSelector()
      .sequence()
      .condition(...s.check('C', 'FS'))
      .task(...s.task('Flee', 'R'))
      .end()
      .task(...s.task('Walk', 'R'))
      .end(),
  ['C Walk.start Walk R', 'C Walk.aborted Flee.start Flee R'],
);

onBothEngines(test, 'a reset stops just the active nodes, once', (options) => {
  const s = stage();
  const agent = builder()
    .sequence()
    .task(...s.task('A', 'S'))
    .parallel()
    .task(...s.task('B', 'R'))
    .task(...s.task('D', 'R'))
    .end()
    .end()
    .build(options)
    .createAgent();
  const first = s.play(agent, 1);
  agent.reset();
  assert.is(s.take(), 'B.aborted D.aborted');
  agent.reset();
  assert.is(s.take(), '');
  assert.equal(s.play(agent, 1), first);
});

const AFTER_RESUMING = ['A R', 'A B.start B R', 'B B.success S'];

plays(
  'the sibling after a resumed child gets its start',
  (s) =>
    builder()
      .sequence()
      .do(...s.action('A', 'RS'))
      .task(...s.task('B', 'RS'))
      .end(),
  AFTER_RESUMING,
);

plays(
  'a nested sibling after a resumed child gets its start',
  (s) =>
    builder()
      .sequence()
      .do(...s.action('A', 'RS'))
      .sequence()
      .task(...s.task('B', 'RS'))
      .end()
      .end(),
  AFTER_RESUMING,
);

const setUpAndMove = (type) => (s) =>
  builder()
    [type]()
    .do(...s.action('Setup', 'S'))
    .task(...s.task('Move', 'RRS'))
    .end();

plays('a sequence stays on its running child', setUpAndMove('sequence'), [
  'Setup Move.start Move R',
  'Move R',
  'Move Move.success S',
]);

plays(
  'a reactive sequence runs earlier children again, yet starts the running one once',
  setUpAndMove('reactiveSequence'),
  ['Setup Move.start Move R', 'Setup Move R', 'Setup Move Move.success S'],
);

const highOrLow = (type) => (s) =>
  builder()
    [type]()
    .do(...s.action('High', 'FFS'))
    .task(...s.task('Low', 'R'))
    .end();

plays('a reactive selector heeds a higher priority', highOrLow('reactiveSelector'), [
  'High Low.start Low R',
  'High Low R',
  'High Low.aborted S',
]);

plays('a selector sticks to its running child', highOrLow('selector'), ['High Low.start Low R', 'Low R', 'Low R']);

for (const [type, result] of [
  ['retry', 'F'],
  ['repeat', 'S'],
]) {
  plays(
    `${type} counts afresh after an interruption`,
    (s) =>
      builder()
        .reactiveSequence()
        .condition(...s.check('C', 'SSFS'))
        [type](3)
        .do(...s.action('A', result))
        .end()
        .end(),
    ['C A R', 'C A R', 'C F', 'C A R', 'C A R', `C A ${result}`],
  );
}

plays(
  'a parallel does not restart a finished child',
  (s) =>
    builder()
      .parallel()
      .task(...s.task('A', 'RS'))
      .task(...s.task('B', 'RRS'))
      .end(),
  ['A.start A B.start B R', 'A A.success B R', 'B B.success S'],
);

plays(
  'a failing parallel interrupts its running child before anything else runs',
  (s) =>
    builder()
      .selector()
      .parallel()
      .task(...s.task('A', 'R'))
      .do(...s.action('B', 'F'))
      .end()
      .do(...s.action('D', 'S'))
      .end(),
  ['A.start A B A.aborted D S'],
);

onBothEngines(test, 'waits, timeouts and cooldowns stand still while the game is paused', async (options) => {
  const chains = [builder().wait(1), builder().timeout(1).running().end(), builder().cooldown(1).success().end()];
  const agents = chains.map((chain) => chain.build(options).createAgent());
  const s = stage();
  const before = agents.map((agent) => s.play(agent, [0, 0.5]).join(''));
  await new Promise((done) => setTimeout(done, 1050));
  assert.equal(
    agents.map((agent, index) => before[index] + s.play(agent, [0.5, 1]).join('')),
    ['RRRS', 'RRRF', 'SFFS'],
  );
});

plays(
  'an unlimited retry tries once a tick',
  (s) =>
    builder()
      .retry()
      .condition(...s.check('C', 'FFS'))
      .end(),
  ['C R', 'C R', 'C S'],
);

plays(
  'an unlimited repeat runs once a tick',
  (s) =>
    builder()
      .repeat()
      .do(...s.action('A', 'S'))
      .end(),
  ['A R', 'A R', 'A R'],
);

onBothEngines(test, 'a leaf that answers later is never taken for a success', (options) => {
  const s = stage();
  const pending = () => new Promise(() => {});
  const agentWith = (type, fn) =>
    builder()
      .sequence()
      [type]('A', fn)
      .do(...s.action('B', 'S'))
      .end()
      .build(options)
      .createAgent();
  thrown(() => agentWith('do', () => {}).tick(0), TickError, /A: .*not undefined/);
  thrown(() => agentWith('do', pending).tick(0), TickError, /A: .*not a promise/);
  thrown(() => agentWith('condition', pending).tick(0), TickError, /A: .*not a promise/);
  assert.equal(s.play(agentWith('doAsync', pending), 2), ['R', 'R']);
});

onBothEngines(test, 'a random choice is fair, weighted, and kept while it runs', (options) => {
  const s = stage();
  const choose = (script, weights) =>
    builder()
      .random()
      .each(['A', 'B', 'D'], (b, name, index) => b.do(...s.action(name, script), { weight: weights[index] }))
      .end()
      .build(options)
      .createAgent({ seed: 1 });
  const picks = s.play(choose('S', [1, 0, 3]), 8000);
  const share = (name) => picks.filter((pick) => pick === `${name} S`).length / picks.length;
  assert.ok(Math.abs(share('A') - 0.25) < 0.02 && Math.abs(share('D') - 0.75) < 0.02);
  assert.is(share('B'), 0);
  assert.is(new Set(s.play(choose('R', [1, 1, 1]), 50)).size, 1);
  assert.equal(s.play(choose('S', [0, 0, 0]), 1), ['F']);
});

test.run();
