import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { observe } from '../../lib/inspect/index.js';
import { ENGINES, onBothEngines } from '../support/kit.js';
import { holds, newWorld, playOut, scenarios } from '../support/random-trees.js';

const troubled = { troubled: true };
const logOf = (scenario, tree) => playOut(scenario, tree.createAgent({ seed: scenario.seed }), troubled).log;

function enginesAgree(scenario) {
  const [interpreted, compiled] = ENGINES.map((engine) => logOf(scenario, scenario.build({ engine })));
  assert.equal(compiled, interpreted);
}

test('the engines agree event for event', () => holds([scenarios()], enginesAgree, 400));

test('the engines agree on trees of many generated functions', () =>
  holds([scenarios({ maxSize: 1500 })], enginesAgree, 20));

onBothEngines(test, 'each start has exactly one stop, in the right context', (options) => {
  let starts = 0;
  holds(
    [scenarios()],
    (scenario) => {
      const agent = scenario.build(options).createAgent({ seed: scenario.seed });
      const world = playOut(scenario, agent, troubled);
      scenario.perform(agent, world, ['halt']);
      assert.equal(world.faults, []);
      assert.is(world.open.size, 0);
      starts += world.runs;
    },
    400,
  );
  assert.ok(starts > 1000, `only ${starts} starts were tried`);
});

onBothEngines(test, 'agents that share a tree never affect each other', (options) =>
  holds([scenarios()], (scenario) => {
    const tree = scenario.build(options);
    const [agent, other] = [tree.createAgent({ seed: scenario.seed }), tree.createAgent()];
    const [world, otherWorld] = [newWorld(scenario.seed, troubled), newWorld(7, troubled)];
    scenario.commands.forEach((command, index) => {
      scenario.perform(other, otherWorld, scenario.commands.at(-1 - index));
      scenario.perform(agent, world, command);
    });
    assert.equal(world.log, logOf(scenario, scenario.build(options)));
  }),
);

onBothEngines(test, 'the same seed gives the same run', (options) =>
  holds([scenarios()], (scenario) => {
    const tree = scenario.build(options);
    assert.equal(logOf(scenario, tree), logOf(scenario, tree));
  }),
);

onBothEngines(test, 'an agent reset with a seed behaves as a new one', (options) =>
  holds([scenarios()], (scenario) => {
    const tree = scenario.build(options);
    const used = tree.createAgent();
    const past = playOut({ ...scenario, seed: 3 }, used, troubled);
    past.troubled = false;
    used.reset(past, { seed: scenario.seed });
    assert.equal(playOut(scenario, used, troubled).log, logOf(scenario, tree));
  }),
);

onBothEngines(test, 'watching changes nothing, and every node that is ticked returns or is halted', (options) =>
  holds([scenarios({ maxSize: 150 })], (scenario) => {
    const tree = scenario.build(options);
    const watched = tree.createAgent({ seed: scenario.seed });
    const entered = new Set();
    observe(watched, ({ type, id }) => (type === 'tick' ? entered.add(id) : entered.delete(id)));
    assert.equal(playOut(scenario, watched, troubled).log, logOf(scenario, tree));
    assert.equal([...entered], []);
  }),
);

test.run();
