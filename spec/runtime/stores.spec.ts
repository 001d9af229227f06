import { reactive } from '@vue/reactivity';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { observe } from '../../lib/inspect/index.js';
import { builder, ENGINES, stage, thrown } from '../support/kit.js';

const isObject = (value) => typeof value === 'object' && value !== null;
const deepProxy = (target) =>
  new Proxy(target, {
    get(...access) {
      const value = Reflect.get(...access);
      return isObject(value) ? deepProxy(value) : value;
    },
  });

function deepFreeze(value) {
  if (Object(value) !== value || Object.isFrozen(value)) return;
  Object.freeze(value);
  for (const key of Reflect.ownKeys(value)) deepFreeze(Object.getOwnPropertyDescriptor(value, key).value);
}

for (const engine of [...ENGINES, 'auto']) {
  const treeOf = (s) =>
    builder()
      .timeout(9)
      .task(...s.task('A', 'R'))
      .end()
      .build({ engine });

  for (const [kind, wrap] of Object.entries({ "Vue's store": reactive, 'a deep proxy': deepProxy })) {
    test(`an agent in ${kind} is ticked, watched, saved and removed [${engine}]`, () => {
      const s = stage();
      const tree = treeOf(s);
      const crowd = tree.createCrowd();
      const store = wrap({ lone: tree.createAgent(), member: crowd.add(), stranger: tree.createCrowd().add() });
      assert.equal(s.play(store.lone, [0.5]), ['A.start A R']);
      assert.is(tree.createAgent({ snapshot: store.lone.snapshot() }).tick(9.5), 'failure');
      observe(store.member, ({ type, id }) => id === 1 && s.log.push(type));
      crowd.tick(0);
      assert.equal([crowd.remove(store.stranger), crowd.remove(store.member), crowd.size], [false, true, 0]);
      assert.is(s.take(), 'A.aborted tick A.start A result A.aborted halt');
    });
  }

  test(`a tree and a crowd work in Vue's store [${engine}]`, () => {
    const s = stage();
    const store = reactive({ tree: treeOf(s), crowd: undefined });
    store.crowd = store.tree.createCrowd();
    store.crowd.add();
    store.crowd.tick(0);
    assert.is(s.take(), 'A.start A');
  });

  test(`deep-freezing one agent leaves the others of its tree and its crowd alone [${engine}]`, () => {
    for (const tree of [
      treeOf(stage()),
      builder()
        .do('go on', () => 'running')
        .build({ engine }),
    ]) {
      const crowd = tree.createCrowd();
      const [gone, frozen, other] = [crowd.add(), crowd.add(), crowd.add()];
      crowd.tick(0.25);
      deepFreeze(frozen);
      assert.is(tree.createAgent().tick(0.5), 'running');
      crowd.remove(gone);
      thrown(() => crowd.tick(1.5), AggregateError, /errors in 1 /);
      thrown(() => crowd.remove(frozen), TypeError, /read only/);
      crowd.tick(2.5);
      assert.equal([other.now, crowd.remove(other), crowd.size], [2.5, true, 0]);
    }
  });
}

test.run();
