import { observe } from 'tickwood/inspect';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGuard } from '../../stealth-guard/guard.js';

export const FRAME_MS = 20;

/**
 * What every recipe must do. `setUp(guard)` puts the guard in a real engine and returns
 * `{ agent, frame, setPaused, destroy, metresEast, dispose? }`; `frame` steps the engine by `FRAME_MS`.
 */
export function describeRecipe(engine, setUp) {
  test(`${engine}: one tick a frame, in seconds; none while paused; a halt when destroyed`, async () => {
    const log = [];
    const level = {
      player: { x: 500, y: 500 },
      findPath: async () => [],
      report: (_time, _guard, what) => log.push(what),
    };
    const { agent, frame, setPaused, destroy, metresEast, dispose } = await setUp(newGuard(level, { x: 0, y: 0 }));
    let ticks = 0;
    observe(agent, ({ type, id }) => type === 'tick' && id === 1 && ticks++);
    const ticksIn = (frames) => {
      ticks = 0;
      for (let count = 0; count < frames; count++) frame();
      return ticks;
    };
    const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-4, `${actual} should be ${expected}`);
    try {
      assert.is(ticksIn(50), 50);
      near(agent.now, 1);
      near(metresEast(), 1.5);

      setPaused(true);
      assert.is(ticksIn(100), 0);
      setPaused(false);
      assert.is(ticksIn(50), 50);
      near(agent.now, 2);
      near(metresEast(), 3);

      destroy();
      assert.is(ticksIn(5), 0);
      assert.equal([log, agent.status], [['walks to waypoint 0', 'breaks off'], 'ready']);
    } finally {
      dispose?.();
    }
  });
  test.run();
}
