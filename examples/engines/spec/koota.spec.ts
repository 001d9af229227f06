import { createWorld } from 'koota';
import { observe } from 'tickwood/inspect';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGuard } from '../../stealth-guard/guard.js';
import { Guarding, GuardSystem } from '../koota.js';
import { level } from '../level.js';

const log = [];
const spawn = (world, x) => world.spawn(Guarding(newGuard(level, { x, y: 500 })));
const play = (system, frames) => {
  for (let count = 0; count < frames; count++) system.update(0.02);
};

test.before.each(() => {
  log.length = 0;
  level.report = (_time, _guard, what) => log.push(what);
});

test('entities come and go, also from inside a tick, and every task is stopped', () => {
  const world = createWorld();
  const early = spawn(world, 0);
  const system = new GuardSystem(world);
  const [late] = [spawn(world, 10), spawn(world, 20)];
  play(system, 4);
  early.destroy();
  late.remove(Guarding);
  const doomed = spawn(world, 470);
  level.report = (_time, _guard, what) => log.push(what) && world.has(doomed) && doomed.destroy();
  play(system, 4);
  assert.is(system.crowd.size, 1);
  system.dispose();
  spawn(world, 0);
  assert.equal([system.crowd.size, log.length, log.filter((line) => line === 'breaks off').length], [0, 8, 4]);
});

test('a distant guard is ticked less, and walks as far', () => {
  const world = createWorld();
  const system = new GuardSystem(world);
  const posts = [470, 0];
  const entities = posts.map((x) => spawn(world, x));
  const ticks = [0, 0];
  for (const [index, [agent]] of [...system.crowd].entries())
    observe(agent, ({ type, id }) => type === 'tick' && id === 1 && ticks[index]++);
  play(system, 101);
  assert.equal(
    [ticks, entities.map((entity, index) => (entity.get(Guarding).x - posts[index]).toFixed(3))],
    [
      [101, 26],
      ['3.000', '3.000'],
    ],
  );
});

test('a loaded world goes on as the saved one does', () => {
  const world = createWorld();
  const system = new GuardSystem(world);
  const entities = [470, 0, 30, 60].map((x) => spawn(world, x));
  play(system, 50);
  entities[2].destroy();
  const loadedWorld = createWorld();
  const loaded = new GuardSystem(loadedWorld, JSON.parse(JSON.stringify(system.save())));
  for (const each of [system, loaded]) play(each, 900);
  assert.equal([loadedWorld.query(Guarding).length, loaded.save()], [3, system.save()]);
});

test.run();
