import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

onBothEngines(test, 'a subtree used twice has separate state in each place', (options) => {
  const part = builder().once().wait(2).end().build();
  const agent = builder().sequence().subtree(part).subtree(part).end().build(options).createAgent();
  assert.equal(stage().play(agent, [0, 2, 3, 4, 5]), ['R', 'R', 'R', 'S', 'S']);
});

function armed(log) {
  return builder()
    .task('aim', {
      update: (_tick, gun) => log.push(`aim ${gun}`) && 'running',
      stop: (_tick, gun) => log.push(`lower ${gun}`),
    })
    .build();
}

onBothEngines(test, 'mappers nest, and run on each tick and halt that reaches them', (options) => {
  const s = stage();
  const hand = builder()
    .subtree(armed(s.log), { context: (held) => held.gun })
    .build();
  const tree = builder()
    .parallel()
    .subtree(hand, { context: (body) => body.hand })
    .do('blink', (_tick, body) => s.log.push(body.name) && 'running')
    .end();
  const agent = tree.build(options).createAgent();
  agent.tick(0, { name: 'Ann', hand: { gun: 'bow' } });
  agent.tick(1, { name: 'Ann', hand: { gun: 'sling' } });
  agent.halt({ hand: { gun: 'pike' } });
  assert.is(s.take(), 'aim bow Ann aim sling Ann lower pike');
});

onBothEngines(test, 'when a mapper throws, the stop still runs, with the last context', (options) => {
  const s = stage();
  const agent = builder()
    .subtree(armed(s.log), { name: 'hand', context: (body) => body.hand.gun })
    .build(options)
    .createAgent();
  for (const breakIt of [() => agent.tick(0, {}), () => agent.halt({})]) {
    agent.tick(0, { hand: { gun: 'bow' } });
    assert.equal(thrown(breakIt, TickError, /gun/).path, ['hand']);
    assert.is(s.take(), 'aim bow lower bow');
  }
});

onBothEngines(test, "a subtree's own build options are ignored", (options) => {
  const part = builder()
    .do(...stage().action('bad', 'X'))
    .build({ onError() {} });
  assert.equal(thrown(() => builder().subtree(part).build(options).createAgent().tick(0), TickError, /broke/).path, [
    'subtree',
    'bad',
  ]);
});

onBothEngines(test, 'switches reach into subtrees, and a disabled root lets the parent go on', (options) => {
  const part = builder().failure({ name: 'veto', enabled: true }).build();
  const agent = builder().sequence().subtree(part).inverter().subtree(part).end().end().build(options).createAgent();
  assert.is(agent.tick(0), 'failure');
  agent.disable('veto');
  assert.is(agent.tick(0), 'success');
});

onBothEngines(test, "runsParent: false on a subtree's root leaves the parent that it is placed under", (options) => {
  const s = stage();
  const part = builder()
    .sequence({ runsParent: false })
    .task(...s.task('A', 'R'))
    .end()
    .build(options);
  assert.equal(s.play(builder().subtree(part).build(options).createAgent(), 1), ['A.start A R']);
  assert.equal(s.play(builder().sequence().subtree(part).failure().end().build(options).createAgent(), 2), [
    'A.start A S',
    'A S',
  ]);
});

onBothEngines(test, 'a detached node that outlives its subtree still has the last context', (options) => {
  const s = stage();
  const hand = builder().sequence().sequence({ runsParent: false }).subtree(armed(s.log)).end().end().build();
  const agent = builder()
    .subtree(hand, { context: (body) => body.hand.gun })
    .build(options)
    .createAgent();
  agent.tick(0, { hand: { gun: 'bow' } });
  thrown(() => agent.halt({}), TickError, /gun/);
  assert.is(s.take(), 'aim bow lower bow');
});

test.run();
