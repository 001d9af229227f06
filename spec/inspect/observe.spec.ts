import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { observe } from '../../lib/inspect/index.js';
import { builder, onBothEngines, stage, thrown } from '../support/kit.js';

function watched(options) {
  const s = stage();
  const tree = builder()
    .reactiveSelector('top')
    .condition(...s.check('C', 'FFS'))
    .sequence()
    .task(...s.task('A', 'R'))
    .end()
    .end()
    .build(options);
  const note = ({ type, status, path, time }) => s.log.push(`${status ?? type}:${path.join('/')}@${time}`);
  return { s, tree, note, agent: tree.createAgent() };
}

onBothEngines(test, 'an observer attached in mid-run hears every tick, result and halt', (options) => {
  const { s, agent, note } = watched(options);
  s.play(agent, 1);
  observe(agent, note);
  assert.equal(s.play(agent, 2), [
    'tick:top@2 tick:top/C@2 C failure:top/C@2 tick:top/sequence@2 tick:top/sequence/A@2 A running:top/sequence/A@2 running:top/sequence@2 running:top@2 R',
    'tick:top@3 tick:top/C@3 C success:top/C@3 A.aborted halt:top/sequence/A@3 halt:top/sequence@3 success:top@3 S',
  ]);
});

onBothEngines(test, 'listeners detach one by one, even in mid-tick, and hear no other agent', (options) => {
  const { s, tree, agent } = watched(options);
  const heard = [0, 0];
  const detachFirst = observe(agent, () => ++heard[0] && detachFirst());
  const detachSecond = observe(agent, () => heard[1]++);
  s.play(agent, 1);
  s.play(tree.createAgent(), 1);
  detachFirst();
  agent.halt();
  detachSecond();
  s.play(agent, 1);
  assert.equal(heard, [1, 11]);
});

onBothEngines(test, 'a listener that throws is logged and changes nothing', (options) => {
  const { s, agent } = watched(options);
  const { error } = console;
  let logged = 0;
  console.error = () => logged++;
  try {
    observe(agent, () => JSON.parse('{'));
    assert.equal([s.play(agent, 1), logged], [['C A.start A R'], 8]);
  } finally {
    console.error = error;
  }
  thrown(() => observe(agent), TypeError, /listener must be a function/);
});

test.run();
