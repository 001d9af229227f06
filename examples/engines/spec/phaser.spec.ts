import { JSDOM } from 'jsdom';
import { test } from 'uvu';
import { describeRecipe } from './recipe.js';

// Phaser looks for a browser as it loads, so one must stand ready before the import.
const { window } = new JSDOM('', { pretendToBeVisual: true });
window.focus = () => {};
window.HTMLCanvasElement.prototype.getContext = () => new Proxy({}, { get: () => () => ({ data: [] }) });
for (const name of ['window', 'document', 'navigator', 'screen', 'Element', 'HTMLCanvasElement', 'HTMLVideoElement'])
  Object.defineProperty(globalThis, name, { value: window[name], configurable: true });
globalThis.Image = class {
  width = 1;
  height = 1;
  set src(_address) {
    setTimeout(() => this.onload?.());
  }
};
const { default: Phaser } = await import('phaser');
const { GuardSprite } = await import('../phaser.js');

async function setUp() {
  const scene = await new Promise((ready) => {
    const create = function () {
      ready(this);
    };
    new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, scene: { create } });
  });
  const { game } = scene;
  game.loop.stop();
  const group = scene.add.group({ classType: GuardSprite, defaultKey: '__DEFAULT' });
  const guards = [];
  let time = 0;
  return {
    scene,
    group,
    spawn() {
      guards.push(group.get(0, 0));
      scene.add.container().add(guards.at(-1));
      return guards.at(-1);
    },
    frame(milliseconds) {
      time += milliseconds;
      // The engine's own limit on a step, without its averaging.
      game.headlessStep(time, milliseconds > 1000 ? game.loop.smoothDelta(milliseconds) : milliseconds);
    },
    metresEast: (guard) => guard.x / 32,
    onStop: () => guards.map((guard) => guard.anims.stop()),
  };
}

const destroy = () => (guard) => guard.destroy();

describeRecipe('Phaser', setUp, {
  ends: {
    destroy,
    "the container's destroy": () => (guard) => guard.parentContainer.destroy(),
    'scene.restart':
      ({ scene }) =>
      () =>
        scene.scene.restart(),
    animationcomplete:
      ({ scene }) =>
      (guard) => {
        scene.anims.create({ key: 'die', frames: [{ key: '__DEFAULT' }], duration: 1 });
        guard.play('die').once('animationcomplete', () => guard.destroy());
      },
  },
  pools: {
    'killAndHide and get': ({ group }) => [(guard) => group.killAndHide(guard), () => group.get().setActive(true)],
  },
  moves: {
    'another container':
      ({ scene }) =>
      (guard) =>
        scene.add.container().add(guard),
  },
  pauses: {
    'scene.pause':
      ({ scene }) =>
      (isPaused) =>
        isPaused ? scene.scene.pause() : scene.scene.resume(),
    'time.paused':
      ({ scene }) =>
      (paused) =>
        Object.assign(scene.time, { paused }),
  },
  scales: {
    'time.timeScale':
      ({ scene }) =>
      (timeScale) =>
        Object.assign(scene.time, { timeScale }),
  },
  gaps: { 'a hidden tab': () => {} },
  ownEnds: { destroy },
});

test.after(() => window.close());
test.run();
