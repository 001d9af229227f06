import { observe } from 'tickwood/inspect';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { level } from '../level.js';

export const FRAME_MS = 20;

export const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-4, `${actual} should be ${expected}`);

const BEGUN = 'walks to waypoint 0';
const STOPPED = [BEGUN, 'breaks off'];

/** Counts a mind's ticks. */
function watch({ agent }) {
  const seen = { agent, ticks: 0 };
  observe(agent, ({ type, id }) => type === 'tick' && id === 1 && seen.ticks++);
  return seen;
}

/**
 * What every recipe must do. Each case gets the kit, and one of the ways that the engine has of doing the thing.
 * The guard has walked for 5 frames.
 */
const CASES = {
  /** It is halted once, and ticked no more. */
  async ends({ guard, ticksIn, log }, end) {
    await end(guard);
    assert.equal([await ticksIn(5), log, guard.mind.agent.status], [0, STOPPED, 'ready']);
  },
  /** It is halted in a pool, and begins anew out of it. */
  async pools({ guard, ticksIn, log, world }, [putAway, takeOut]) {
    await putAway(guard);
    assert.equal([await ticksIn(3), log], [0, STOPPED]);
    await takeOut(guard);
    guard.mind.respawn();
    assert.equal([await ticksIn(50), log], [50, [...STOPPED, BEGUN]]);
    near(guard.mind.agent.now, 1);
    near(world.metresEast(guard), 1.65);
  },
  /** It is halted, and begins again. */
  async restarts({ guard, ticksIn, log }, restart) {
    restart(guard);
    assert.equal([await ticksIn(5), log], [5, [...STOPPED, BEGUN]]);
  },
  /** It goes on, with one tick a frame. */
  async moves({ guard, ticksIn, log }, move) {
    await move(guard);
    assert.equal([await ticksIn(5), log], [5, [BEGUN]]);
  },
  /** It has a clone with a mind of its own. */
  async clones({ guard, ticksIn, log }, cloneOf) {
    const clone = watch(await cloneOf(guard));
    assert.equal([await ticksIn(5), clone.ticks, log], [5, 5, [BEGUN, BEGUN]]);
  },
  /** It stands still while paused. */
  async pauses({ guard, ticksIn, log, world }, setPaused) {
    setPaused(true);
    assert.is(await ticksIn(100), 0);
    setPaused(false);
    assert.equal([await ticksIn(45), log], [45, [BEGUN]]);
    near(guard.mind.agent.now, 1);
    near(world.metresEast(guard), 1.5);
  },
  /** It follows the time scale. */
  async scales({ guard, ticksIn }, setScale) {
    setScale(0.5);
    await ticksIn(1);
    near(guard.mind.agent.delta, FRAME_MS / 2000);
  },
  /** It takes a long gap as a short step. */
  async gaps({ guard, world }) {
    world.frame(60_000);
    assert.ok(guard.mind.agent.now < 0.21, `its clock is at ${guard.mind.agent.now}`);
  },
  /** It can be destroyed by its own leaf, at no cost to the next. */
  async ownEnds({ ticksIn, log, world, onReport }, destroy) {
    const doomed = await world.spawn();
    const [seen, next] = [watch(doomed.mind), watch((await world.spawn()).mind)];
    onReport(() => onReport(undefined) ?? destroy(doomed));
    await ticksIn(5);
    assert.equal([seen.ticks, next.ticks, log.filter((line) => line !== BEGUN)], [1, 5, ['breaks off']]);
  },
};

/**
 * `setUp()` starts a real engine, and returns `{ spawn, frame, metresEast, onStop?, dispose? }`. `spawn` returns a guard,
 * with its `mind`, under a parent. `ways` has, for each case, functions by name that make a way from that world.
 */
export function describeRecipe(engine, setUp, ways) {
  for (const [kind, check] of Object.entries(CASES)) {
    for (const [name, way] of Object.entries(ways[kind] ?? {})) {
      test(`${engine}, ${kind}: ${name}`, async () => {
        const world = await setUp();
        const guard = await world.spawn();
        const seen = watch(guard.mind);
        const log = [];
        let listener;
        level.report = (_time, _guard, what) => {
          log.push(what);
          if (what === 'breaks off') world.onStop?.();
          listener?.();
        };
        const ticksIn = async (frames) => {
          const before = seen.ticks;
          for (let count = 0; count < frames; count++) await world.frame(FRAME_MS);
          return seen.ticks - before;
        };
        const onReport = (given) => {
          listener = given;
        };
        try {
          assert.is(await ticksIn(5), 5);
          await check({ guard, world, ticksIn, log, onReport }, way(world));
        } finally {
          level.report = () => {};
          await world.dispose?.();
        }
      });
    }
  }
}
