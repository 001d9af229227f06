import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { newGuard, stealthTree } from '../../examples/stealth-guard/guard.js';
import { settle, throughJson } from '../support/kit.js';

const FAR_AWAY = { x: -500, y: -500 };
const STEP = 0.125;

/** A level whose paths arrive two frames after they are asked for. */
function newGame() {
  const crowd = stealthTree.createCrowd({ seed: 42 });
  const game = { crowd, log: [], requests: [], frame: 0, player: { ...FAR_AWAY } };
  return Object.assign(game, {
    findPath: (_from, { x, y }, signal) =>
      new Promise((resolve) => game.requests.push({ due: game.frame + 2, signal, answer: () => resolve([{ x, y }]) })),
    report: (time, guard, what) => game.log.push({ time, what, post: guard.route[2].x }),
    take: () => game.log.splice(0).map(({ time, what }) => `${time} ${what}`),
    hire(post, options) {
      const guard = newGuard(game, post);
      return { guard, agent: crowd.add(guard, options) };
    },
    async play(seconds, step = STEP) {
      for (let left = seconds; left > 0; left -= STEP) {
        game.frame++;
        crowd.advance(step);
        for (const { due, answer } of game.requests) if (due === game.frame) answer();
        await settle();
      }
    },
  });
}

/** A game in which the guard, on the way to waypoint 1, has just lost the player and begun to search. */
async function searching() {
  const game = newGame();
  const hired = game.hire({ x: 0, y: 0 });
  await game.play(6);
  Object.assign(game.player, { x: 10, y: 2 });
  await game.play(STEP);
  Object.assign(game.player, FAR_AWAY);
  await game.play(STEP);
  return { game, ...hired };
}

test('it breaks off in the tick that it sees the player, chases, and attacks every 2 seconds', async () => {
  const game = newGame();
  game.hire({ x: 0, y: 0 });
  await game.play(1);
  Object.assign(game.player, { x: 4.4, y: 0 });
  await game.play(6);
  assert.equal(game.take(), [
    '0.125 walks to waypoint 0',
    '1.125 breaks off',
    '1.5 chases',
    '2.125 attacks',
    '4.125 attacks',
    '6.125 attacks',
  ]);
});

test('losing the player cancels the path; it searches for 5 seconds and returns to its waypoint', async () => {
  const { game, guard } = await searching();
  await game.play(5.5);
  assert.equal([game.requests.map(({ signal }) => signal.aborted), guard.path], [[true], []]);
  const [, walks, ...rest] = game.take();
  assert.match(walks, /walks to waypoint 1/);
  assert.equal(rest, ['6.125 breaks off', '6.25 searches', '11.25 gives up', '11.375 walks to waypoint 1']);
});

test('a paused game freezes its search', async () => {
  const { game, guard } = await searching();
  const before = [guard.x, guard.y, game.log.length];
  await game.play(20, 0);
  assert.equal([guard.x, guard.y, game.log.length], before);
  await game.play(5);
  assert.is(game.take().at(-1), '11.25 gives up');
});

test('saved in mid-search and loaded into another game, it does just the same', async () => {
  const { game, guard, agent } = await searching();
  await game.play(2);
  game.take();
  const { level: _, ...body } = guard;
  const saved = throughJson({ body, snapshot: agent.snapshot() });
  const other = newGame();
  const twin = Object.assign(other.hire({ x: 0, y: 0 }, { snapshot: saved.snapshot }).guard, saved.body);
  await Promise.all([game.play(20), other.play(20)]);
  assert.ok(game.log.length > 3);
  assert.equal([other.take(), twin.x, twin.y], [game.take(), guard.x, guard.y]);
});

test('500 guards from one seed give the same log twice', async () => {
  const playOnce = async () => {
    const game = newGame();
    for (let index = 0; index < 500; index++)
      game.hire({ x: (index % 25) * 4 + index / 1000, y: Math.floor(index / 25) * 4 });
    for (let second = 0; second < 30; second++) {
      Object.assign(game.player, { x: second * 3, y: second * 2.5 });
      await game.play(1);
    }
    return game.log;
  };
  const log = await playOnce();
  for (const what of ['breaks off', 'chases', 'attacks', 'searches', 'gives up'])
    assert.ok(
      log.some((event) => event.what === what),
      what,
    );
  assert.equal(await playOnce(), log);
});

test.run();
