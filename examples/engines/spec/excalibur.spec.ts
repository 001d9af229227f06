import { Engine, Flags } from 'excalibur';
import { GuardActor } from '../excalibur.js';
import { describeRecipe, FRAME_MS } from './recipe.js';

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

describeRecipe('Excalibur', async (guard) => {
  for (const name of BROWSER.split(' '))
    Object.defineProperty(globalThis, name, { value: anything, configurable: true });
  Flags.useCanvasGraphicsContext();
  const game = new Engine({
    width: 8,
    height: 8,
    suppressPlayButton: true,
    suppressConsoleBootMessage: true,
    suppressMinimumBrowserFeatureDetection: true,
  });
  const clock = game.debug.useTestClock();
  const actor = new GuardActor(guard);
  game.add(actor);
  await game.start();
  return {
    agent: actor.agent,
    frame: () => clock.step(FRAME_MS),
    setPaused: (isPaused) => (isPaused ? game.currentScene.pause() : game.currentScene.resume()),
    destroy: () => actor.kill(),
    metresEast: () => actor.pos.x / 32,
  };
});
