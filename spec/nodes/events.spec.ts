// The traces cover when events are held and when they lapse. These cover what lies around that.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BuildError } from '../../lib/index.js';
import { builder, onBothEngines, stage, throughJson, thrown } from '../support/kit.js';

onBothEngines(test, 'send says whether any node listens', (options) => {
  const tree = builder().waitFor('hit').build(options);
  for (const target of [tree.createAgent(), tree.createCrowd()]) {
    assert.equal([target.send('hit'), target.send('miss'), target.send('constructor')], [true, false, false]);
    thrown(() => target.send(), RangeError, /an event must be a string/);
  }
  assert.not(builder().success().build(options).createAgent().send('hit'));
});

onBothEngines(
  test,
  'an event sent from a leaf is held from the next tick, even after a reset by that leaf',
  (options) => {
    for (const resets of [false, true]) {
      const shout = (tick, _context, agent) => tick === 1 && [resets && agent.reset(), agent.send('hit')];
      const agent = builder()
        .reactiveSequence()
        .effect('shout', shout)
        .waitFor('hit')
        .end()
        .build(options)
        .createAgent();
      assert.equal(stage().play(agent, [1, 2, 3]), [resets ? 'F' : 'R', 'S', 'R']);
    }
  },
);

onBothEngines(test, 'a member that is seldom ticked gets each event once', (options) => {
  const tree = builder()
    .on('hit')
    .effect('flinch', (tick, hits) => hits.push(tick))
    .end()
    .build(options);
  const crowd = tree.createCrowd({ every: 4 });
  const members = [[], [], [], []];
  for (const hits of members) crowd.add(hits);
  for (let frame = 0; frame < 12; frame++) {
    if (frame === 2) crowd.send('hit') && crowd.send('hit');
    crowd.tick(frame);
  }
  assert.equal(members, [[4], [5], [2], [3]]);
});

onBothEngines(test, 'a held event keeps its age through a save and a shift of the clock', (options) => {
  const tree = builder()
    .guard('ready', (_tick, ready) => ready)
    .waitFor('hit', { keep: 3 })
    .end()
    .build(options);
  const agent = tree.createAgent();
  agent.send('hit');
  stage().play(agent, [10, 11], false);
  const loaded = () => tree.createAgent({ snapshot: throughJson(agent.snapshot()), now: 100 });
  assert.equal([loaded().tick(101.5, true), loaded().tick(102, true)], ['success', 'running']);
});

test('events and keep are checked', () => {
  thrown(() => builder().on(), BuildError, /event must be a string/);
  thrown(() => builder().waitFor('hit', { keep: -1 }), BuildError, /keep must be/);
});

test.run();
