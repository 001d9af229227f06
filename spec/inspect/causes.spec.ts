import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { observe } from '../../lib/inspect/index.js';
import { builder, onBothEngines } from '../support/kit.js';
import { holds, playOut, scenarios } from '../support/random-trees.js';

const walk = ['walk', { update: () => 'running' }];
const early = (tick) => tick < 1;
const late = (tick) => tick >= 1;
const nextTick = (agent) => agent.tick(1, {});
const inner = builder()
  .task(...walk)
  .build();
const fail = () => {
  throw new Error('no path');
};

for (const [type, text, chain, interrupt = nextTick] of [
  [
    'guard',
    'the guard "safe" turned false',
    (b) =>
      b
        .guard('safe', early)
        .sequence()
        .task(...walk)
        .end()
        .end(),
  ],
  [
    'guard',
    'the guard "seen" turned true (by Ada)',
    (b) =>
      b
        .guard('seen', (tick, _npc, self) => self.note('by Ada') ?? late(tick), { until: true })
        .task(...walk)
        .end(),
  ],
  [
    'guard',
    'the guard "armed" turned false',
    (b) =>
      b
        .guard('armed', (_tick, npc) => !npc.hasDropped, { recheck: true })
        .parallel()
        .do('drop', (tick, npc) => Object.assign(npc, { hasDropped: late(tick) }) && 'running')
        .task(...walk)
        .end()
        .end(),
  ],
  [
    'timeout',
    'the timeout ran out of time',
    (b) =>
      b
        .timeout(1)
        .task(...walk)
        .end(),
  ],
  [
    'branch',
    '"flee" took over',
    (b) =>
      b
        .reactiveSelector()
        .guard('flee', late)
        .running()
        .end()
        .task(...walk)
        .end(),
  ],
  [
    'branch',
    '"flee" took over',
    (b) =>
      b
        .reactiveSelector()
        .guard('flee', late)
        .task('run', walk[1])
        .end()
        .parallel()
        .task(...walk)
        .end()
        .end(),
  ],
  [
    'branch',
    '"awake" failed before it',
    (b) =>
      b
        .reactiveSequence()
        .condition('awake', early)
        .task(...walk)
        .end(),
  ],
  [
    'branch',
    '"nap" scored higher',
    (b) =>
      b
        .utility()
        .running({ name: 'nap', score: (tick) => 2 * tick })
        .task(...walk, { score: () => 1 })
        .end(),
  ],
  [
    'choice',
    'its score fell to 0',
    (b) =>
      b
        .utility()
        .task(...walk, { score: (tick) => 1 - tick })
        .end(),
  ],
  [
    'choice',
    '"mood" chose otherwise',
    (b) =>
      b
        .match('mood', early)
        .task(...walk, { when: true })
        .end(),
  ],
  [
    'choice',
    '"job" chose otherwise',
    (b) => b.dynamicSubtree('job', new Map([[0, inner]]), (tick) => (tick ? undefined : 0)),
  ],
  [
    'choice',
    '"mine" interrupted it',
    (b) =>
      b
        .composite('mine', { next: (tick) => (tick ? 'failure' : 0), interrupts: late })
        .task(...walk)
        .end(),
  ],
  [
    'verdict',
    '"arrive" succeeded, which ended the parallel',
    (b) =>
      b
        .parallel({ successes: 1 })
        .wait(1, 'arrive')
        .task(...walk)
        .success({ name: 'off', enabled: false })
        .end(),
  ],
  [
    'event',
    'the event "hit" arrived',
    (b) =>
      b
        .reactiveSelector()
        .on('hit')
        .wait(1)
        .end()
        .task(...walk)
        .end(),
    (agent) => agent.send('hit') && nextTick(agent),
  ],
  [
    'switch',
    '"walk" was disabled',
    (b) =>
      b
        .sequence()
        .inverter()
        .task(...walk, { enabled: true })
        .end()
        .end(),
    (agent) => agent.disable('walk') ?? nextTick(agent),
  ],
  [
    'unreached',
    'the tick did not reach it',
    (b) =>
      b
        .sequence()
        .condition('day', early)
        .sequence({ runsParent: false })
        .task(...walk)
        .end()
        .end(),
  ],
  [
    'error',
    'an error in "plan": no path',
    (b) =>
      b
        .parallel()
        .task(...walk)
        .do('plan', (tick) => (tick ? fail() : 'running'))
        .end(),
  ],
  ['halt', 'halt() was called', (b) => b.task(...walk), (agent) => agent.halt({})],
  [
    'reset',
    'reset() was called',
    (b) =>
      b
        .service('pool', (tick, npc, self) => late(tick) && self.reset(npc))
        .task(...walk)
        .end(),
  ],
  ['tree', 'its tree was changed', (b) => b.task(...walk), (agent) => agent.setTree(builder().success().build(), {})],
]) {
  onBothEngines(test, `a halt names its cause: ${text}`, (options) => {
    const agent = chain(builder())
      .build({ ...options, onError() {} })
      .createAgent();
    const causes = [];
    observe(agent, ({ cause, node }) => cause && node.name === 'walk' && causes.push([cause.type, cause.text]));
    agent.tick(0, {});
    interrupt(agent);
    assert.equal(causes, [[type, text]]);
  });
}

onBothEngines(test, "a note is on its own node's event, from a stop too, and unwatched it does nothing", (options) => {
  const noting =
    (text) =>
    (...args) =>
      args.at(-1).note(text) ?? 'running';
  const agent = builder()
    .sequence()
    .task('walk', { update: noting('far to go'), stop: noting('gave up') })
    .end()
    .build(options)
    .createAgent();
  agent.tick(0);
  const notes = [];
  observe(agent, ({ type, note, path }) => note && notes.push(`${path.at(-1)} ${type}: ${note}`));
  agent.note('nobody is ticking');
  agent.tick(1);
  agent.halt();
  assert.equal(notes, ['walk result: far to go', 'walk halt: gave up']);
});

test('in random trees, only a detached branch is halted for want of being reached', () => {
  const types = new Set();
  holds(
    [scenarios()],
    (scenario) => {
      const agent = scenario.build({}).createAgent({ seed: scenario.seed });
      const seen = new Set();
      observe(agent, ({ cause }) => cause && seen.add(cause.type) && types.add(cause.type));
      playOut(scenario, agent, { troubled: true });
      assert.ok(!seen.has('unreached') || JSON.stringify(scenario.root).includes('"runsParent":false'));
    },
    400,
  );
  assert.ok(types.size >= 10, `only ${[...types]}`);
});

test.run();
