import { Actor, Engine, Entity, Flags, Scene } from 'excalibur';
import { test } from 'uvu';
import { GuardActor } from '../excalibur.js';
import { describeRecipe } from './recipe.js';

const SPECIAL = { [Symbol.toPrimitive]: () => 1, [Symbol.iterator]: () => [].values() };
/** Stands for any part of a browser: whatever is read from it, called on it or made of it is itself. */
const anything = new Proxy(Object.bind(), {
  apply: () => anything,
  construct: () => anything,
  set: () => true,
  get: (_target, key) => (key === 'then' ? undefined : Object.hasOwn(SPECIAL, key) ? SPECIAL[key] : anything),
});
const BROWSER =
  'window document navigator screen Image ResizeObserver XMLHttpRequest Window DOMMatrix requestIdleCallback';

for (const name of BROWSER.split(' ')) Object.defineProperty(globalThis, name, { value: anything, configurable: true });
Flags.useCanvasGraphicsContext();

async function setUp() {
  const game = new Engine({
    width: 8,
    height: 8,
    suppressPlayButton: true,
    suppressConsoleBootMessage: true,
    suppressMinimumBrowserFeatureDetection: true,
    scenes: { first: new Scene(), second: new Scene() },
  });
  const clock = game.debug.useTestClock();
  await game.start('first');
  return {
    game,
    ...game.scenes,
    spawn() {
      const guard = new GuardActor();
      game.add(new Actor().addChild(guard));
      return guard;
    },
    frame(milliseconds) {
      if (milliseconds < 1000) return clock.step(milliseconds);
      // A step that is given to the test clock skips the engine's own limit.
      clock._currentTime += milliseconds;
      return clock.update();
    },
    metresEast: (guard) => guard.pos.x / 32,
  };
}

describeRecipe('Excalibur', setUp, {
  ends: {
    kill: () => (guard) => guard.kill(),
    "the parent's kill": () => (guard) => guard.parent.kill(),
    'kill in an inactive scene':
      ({ game }) =>
      (guard) =>
        game.goToScene('second').then(() => guard.kill()),
    'clear and removeScene':
      ({ game, first }) =>
      async () => {
        await game.goToScene('second');
        first.clear(false);
        game.removeScene(first);
      },
  },
  pools: {
    'kill and add': ({ game }) => [(guard) => guard.kill(), (guard) => game.add(guard)],
  },
  moves: {
    'a plain Entity as its parent':
      ({ game }) =>
      (guard) => {
        guard.unparent();
        game.add(new Entity().addChild(guard));
      },
    transfer:
      ({ game, second }) =>
      (guard) =>
        second.transfer(guard.parent) ?? game.goToScene('second'),
  },
  clones: {
    clone:
      ({ game }) =>
      (guard) => {
        const clone = guard.clone();
        game.add(clone);
        return clone.mind;
      },
  },
  pauses: {
    'scene.pause':
      ({ first }) =>
      (isPaused) =>
        isPaused ? first.pause() : first.resume(),
  },
  scales: {
    timescale:
      ({ game }) =>
      (timescale) =>
        Object.assign(game, { timescale }),
  },
  gaps: { 'a hidden tab': () => {} },
  ownEnds: { kill: () => (guard) => guard.kill() },
  restarts: {
    'kill and add in one frame':
      ({ game }) =>
      (guard) =>
        guard.kill() ?? game.add(guard),
  },
});

test.run();
