import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { TickError } from '../../lib/index.js';
import { builder, onBothEngines, stage, throughJson, thrown } from '../support/kit.js';
import { holds } from '../support/random-trees.js';

/** A crowd whose members log their names. Each tick of an agent takes one millisecond of its clock. */
function crowdOf(names, buildOptions, crowdOptions) {
  const { log, take } = stage();
  let milliseconds = 0;
  const hooks = {
    update(_tick, member) {
      log.push(member.name);
      milliseconds++;
      member.act?.();
      return 'running';
    },
    stop: (_tick, member) => log.push(`${member.name}.stop`),
  };
  const crowd = builder()
    .task('live', hooks)
    .build({ ...buildOptions, clock: () => milliseconds })
    .createCrowd(crowdOptions);
  const members = {};
  const add = (name) => {
    members[name] = { name };
    members[name].agent = crowd.add(members[name]);
  };
  [...names].forEach(add);
  const frames = (count) => Array.from({ length: count }, () => crowd.advance(1) ?? take());
  return { crowd, members, add, frames, take, stall: (time) => (milliseconds += time) };
}

onBothEngines(test, "a crowd ticks its agents in the order added, at the crowd's time", (options) => {
  const { crowd, members, frames } = crowdOf('abc', options);
  assert.equal(frames(2), ['a b c', 'a b c']);
  crowd.tick(4.5);
  assert.equal([crowd.size, crowd.now, members.c.agent.now, members.c.agent.delta], [3, 4.5, 4.5, 2.5]);
  thrown(() => crowd.tick(4), RangeError, /advance\(dt/);
  thrown(() => crowd.advance(-1), RangeError, /dt of advance/);
});

onBothEngines(test, 'adding and removing are safe in mid-tick', (options) => {
  const { crowd, members, add, frames } = crowdOf('abcd', options);
  members.b.act = () => {
    add('e');
    for (const name of 'abc') assert.ok(crowd.remove(members[name].agent));
  };
  assert.equal(frames(2), ['a b a.stop b.stop d', 'd e']);
  assert.equal(
    [crowd.size, crowd.remove(members.a.agent), crowd.remove(crowdOf('x').members.x.agent), crowd.remove()],
    [2, false, false, false],
  );
});

onBothEngines(test, 'every: n ticks each agent once in n calls', (options) => {
  const { frames, members } = crowdOf('abcde', options, { every: 3 });
  assert.equal(frames(6), ['a b', 'c d', 'e', 'a b', 'c d', 'e']);
  assert.is(members.a.agent.delta, 3);
  assert.equal(crowdOf('a', options, { every: 3 }).frames(4), ['a', '', '', 'a']);
});

onBothEngines(test, 'a budget stops early and goes on from there', (options) => {
  assert.equal(crowdOf('abcde', options, { budget: 2 }).frames(4), ['a b', 'c d', 'e a', 'b c']);
  assert.equal(crowdOf('ab', options, { budget: 0 }).frames(3), ['a', 'b', 'a']);
  assert.equal(crowdOf('abcdef', options, { budget: 2, every: 2 }).frames(4), ['a b', 'c d', 'e f', 'a b']);
  const { members, frames, stall } = crowdOf('abc', options, { budget: 10 });
  members.a.act = () => delete members.a.act && stall(50);
  assert.equal(frames(3), ['a', 'b c a', 'a b c']);
});

test('under any churn nobody is ticked twice in a call, after removal, or too seldom', () => {
  const changes = fc.array(fc.tuple(fc.nat(3), fc.array(fc.nat(), { maxLength: 3 })), { minLength: 30, maxLength: 60 });
  holds([fc.integer({ min: 1, max: 4 }), fc.constantFrom(undefined, 1, 3), changes], (every, budget, frameChanges) => {
    const { crowd, members, add, frames, take } = crowdOf('', {}, { every, budget });
    const waiting = new Map();
    let most = 0;
    for (const [frame, [arrivals, departures]] of frameChanges.entries()) {
      for (let count = 0; count < arrivals; count++) add(`${frame}-${count}`) ?? waiting.set(`${frame}-${count}`, 0);
      for (const choice of departures) {
        const name = [...waiting.keys()][choice % waiting.size];
        if (waiting.delete(name)) crowd.remove(members[name].agent);
      }
      take();
      most = Math.max(most, crowd.size);
      const ticked = frames(1)[0].split(' ').filter(Boolean);
      assert.is(crowd.size, waiting.size);
      assert.is(new Set(ticked).size, ticked.length);
      assert.ok(ticked.every((name) => waiting.has(name)));
      for (const [name, calls] of waiting) waiting.set(name, ticked.includes(name) ? 0 : calls + 1);
      assert.ok(Math.max(...waiting.values()) <= 2 * (every - 1) + (budget ? 2 * Math.ceil(most / budget) : 0));
    }
  });
});

onBothEngines(test, "one agent's error does not cost the others their tick", (options) => {
  const sabotage = ({ members, crowd }) => {
    members.a.act = () => JSON.parse('{');
    members.c.act = () => crowd.tick(9);
  };
  const plain = crowdOf('abcd', options);
  sabotage(plain);
  const { errors } = thrown(() => plain.crowd.tick(0), AggregateError, /errors in 2 /);
  assert.ok(errors.every((error) => error instanceof TickError));
  assert.match(errors[1].message, /inside its own tick/);
  assert.is(plain.take(), 'a a.stop b c c.stop d');

  const heard = [];
  const handled = crowdOf('abcd', { ...options, onError: (_error, member) => heard.push(member.name) });
  sabotage(handled);
  handled.crowd.tick(0);
  assert.equal(heard, ['a', 'c']);
});

test('a seeded crowd gives its agents streams that differ from each other and repeat between runs', () => {
  const tree = builder().success().build();
  const firstDraws = (options) => {
    const crowd = tree.createCrowd(options);
    return [crowd.add(), crowd.add(), crowd.add(undefined, { seed: 3 })].map((agent) => agent.random());
  };
  assert.equal(firstDraws({ seed: 1 }), firstDraws({ seed: 1 }));
  assert.is(
    new Set([...firstDraws({ seed: 1 }), ...firstDraws({ seed: 2 }), ...firstDraws(), ...firstDraws()]).size,
    9,
  );
  for (const bad of [{ every: 0 }, { every: 1.5 }, { budget: -1 }, { evry: 2 }])
    thrown(() => tree.createCrowd(bad), RangeError, /must be|unknown/);
});

onBothEngines(test, 'a saved agent goes on in a new crowd, or in one whose clock is behind or ahead', (options) => {
  const tree = builder().wait(3).build(options);
  const source = tree.createCrowd();
  const saved = source.add();
  source.tick(100);
  source.tick(101);
  const snapshot = throughJson(saved.snapshot());
  const goOn = (startAt, agentOptions) => {
    const crowd = tree.createCrowd();
    if (startAt !== undefined) crowd.tick(startAt);
    const agent = crowd.add(undefined, { snapshot, ...agentOptions });
    return [1, 2].map(() => crowd.advance(1) ?? `${agent.now} ${agent.status}`);
  };
  assert.equal(goOn(), ['102 running', '103 success']);
  assert.equal(goOn(10), ['11 running', '12 success']);
  assert.equal(goOn(500, { now: 500 }), ['501 running', '502 success']);
  assert.equal(goOn(500), ['501 success', '502 running']);
});

onBothEngines(test, 'a stop that throws as its agent is removed does not fail the agent that removed it', (options) => {
  const hooks = {
    update: (_tick, act) => (act?.() ? 'success' : 'running'),
    stop: (_tick, act) => act ?? JSON.parse('{'),
  };
  const crowd = builder().task('live', hooks).build(options).createCrowd();
  const victim = crowd.add();
  const killer = crowd.add(() => crowd.remove(victim));
  thrown(() => crowd.tick(0), AggregateError, /errors in 1 /);
  assert.is(killer.status, 'success');
});

test('the first agent of an empty crowd does not wait for a round to end', () => {
  const { add, frames } = crowdOf('', {}, { every: 10 });
  frames(1);
  add('a');
  assert.equal(frames(1), ['a']);
});

onBothEngines(test, 'newcomers to a seeded crowd do not draw the numbers of those who were loaded', (options) => {
  const tree = builder().success().build(options);
  const before = tree.createCrowd({ seed: 1 });
  const saved = Array.from({ length: 10 }, () => before.add().snapshot());
  const drawsOf = (arrivals) => {
    const crowd = tree.createCrowd({ seed: 1 });
    return arrivals.map((snapshot) => crowd.add(undefined, { snapshot })).map((agent) => agent.random());
  };
  const newcomers = Array(5).fill(undefined);
  for (const survivors of [saved.slice(5), saved.slice(0, 5)]) {
    for (const arrivals of [
      [...survivors, ...newcomers],
      [...newcomers, ...survivors],
      survivors.flatMap((one) => [undefined, one]),
    ]) {
      const draws = drawsOf(arrivals);
      assert.is(new Set(draws).size, 10);
      assert.equal(drawsOf(arrivals), draws);
      for (const snapshot of survivors)
        assert.is(draws[arrivals.indexOf(snapshot)], tree.createAgent({ snapshot }).random());
    }
  }
});

test('a stream that the user has seeded is left as it is', () => {
  const tree = builder().success().build();
  const crowd = tree.createCrowd({ seed: 1 });
  const seeded = crowd.add(undefined, { seed: 5 });
  assert.is(crowd.add(undefined, { snapshot: seeded.snapshot() }).random(), seeded.random());
});

onBothEngines(test, "an agent whose clock is ahead takes the crowd's as it is added", (options) => {
  const tree = builder().wait(3).build(options);
  const traveller = tree.createAgent();
  traveller.tick(1000);
  const crowd = tree.createCrowd();
  const members = [crowd.add()];
  crowd.tick(10);
  members.push(crowd.add(undefined, { snapshot: traveller.snapshot() }));
  const loaded = tree.createCrowd();
  const agents = members.map((agent) => loaded.add(undefined, { snapshot: agent.snapshot() }));
  const frames = [2, 1].map((step) => loaded.advance(step) ?? agents.map(({ now, status }) => `${now} ${status}`));
  assert.equal(frames, [
    ['12 running', '12 running'],
    ['13 success', '13 success'],
  ]);
});

test.run();
