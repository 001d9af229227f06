import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BuildError, TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

onBothEngines(test, 'a guard can wait for true, and succeed when it ends the run', (options) => {
  const { check, task, play } = stage();
  const tree = builder()
    .guard(...check('near', 'FFS'), { until: true, result: 'success' })
    .task(...task('walk', 'R'))
    .end();
  assert.equal(play(tree.build(options).createAgent(), 4), [
    'near walk.start walk R',
    'near walk R',
    'near walk.aborted S',
    'near S',
  ]);
});

onBothEngines(test, 'with recheck, a leaf that changes the answer keeps the next from running', (options) => {
  const { task, scope, action, play } = stage();
  const build = (recheck) =>
    builder()
      .scope(...scope('above'))
      .guard('armed', (_tick, bot) => bot.isArmed, { recheck })
      .scope(...scope('below'))
      .parallel()
      .task(...task('aim', 'R'))
      .sequence()
      .effect('drop', (_tick, bot) => {
        bot.isArmed = false;
      })
      .do(...action('fire', 'S'))
      .end()
      .end()
      .end()
      .end()
      .end()
      .build(options);
  const begun = 'above.start below.start aim.start aim';
  assert.equal(play(build(true).createAgent(), 1, { isArmed: true }), [
    `${begun} aim.aborted below.aborted above.failure F`,
  ]);
  assert.equal(play(build(false).createAgent(), 1, { isArmed: true }), [`${begun} fire R`]);
});

onBothEngines(test, 'the outermost guard that does not hold decides, and an error names it', (options) => {
  const ask = (_tick, bot) => bot.answer;
  const agent = builder()
    .guard('outer', ask, { recheck: true, result: 'success' })
    .guard('inner', ask, { recheck: true })
    .sequence()
    .effect('change', (_tick, bot) => {
      bot.answer = bot.next;
    })
    .running()
    .end()
    .end()
    .end()
    .build(options)
    .createAgent();
  assert.is(agent.tick(0, { answer: true, next: false }), 'success');
  thrown(() => agent.tick(1, { answer: true, next: 0 }), TickError, /^outer: the result must be true or false/);
});

onBothEngines(test, 'pause says when a repeat waits for the next tick', (options) => {
  const played = (pause, ticks) => {
    const { action, play } = stage();
    return play(
      builder()
        .repeat(2, { pause })
        .do(...action('hit', 'S'))
        .end()
        .build(options)
        .createAgent(),
      ticks,
    );
  };
  assert.equal(played('between', 2), ['hit R', 'hit S']);
  assert.equal(played('after', 3), ['hit R', 'hit R', 'S']);
  assert.equal(played('never', 1), ['hit hit S']);
});

onBothEngines(test, 'a repeat that never pauses cannot hang a frame', (options) => {
  const tree = builder().repeat({ pause: 'never' }).repeat({ pause: 'never' }).success().end().end();
  assert.is(tree.build(options).createAgent().tick(0), 'running');
});

onBothEngines(test, 'anyResult counts failures too', (options) => {
  const { action, play } = stage();
  const repeat = builder()
    .repeat(3, { anyResult: true })
    .do(...action('hit', 'FSF'))
    .end();
  assert.equal(play(repeat.build(options).createAgent(), 3), ['hit R', 'hit R', 'hit F']);

  const agent = builder()
    .limit(2, { anyResult: true })
    .do(...action('try', 'RFS'))
    .end()
    .build(options)
    .createAgent();
  play(agent, 1);
  agent.halt();
  assert.equal(play(agent, 3), ['try F', 'try S', 'F']);
});

test('options that do not go together are refused', () => {
  const guard = (more) => builder().guard('safe', () => true, { recheck: true, ...more });
  thrown(() => guard({ period: 1 }), BuildError, /recheck or period/);
  thrown(
    () => guard().inverter().uninterruptible('leap').success().end().end().end(),
    BuildError,
    /inverter > leap is not/,
  );
  thrown(() => builder().repeat({ pause: 'never', period: 1 }), BuildError, /does not go with period/);
  thrown(() => builder().retry(2, { pause: 'after', anyResult: true }), BuildError, /does not go with anyResult/);
});

test.run();
