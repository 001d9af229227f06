import { JSDOM } from 'jsdom';
import { describeRecipe, FRAME_MS } from './recipe.js';

describeRecipe('Phaser', async (guard) => {
  // Phaser looks for a browser as it loads, so one must stand ready before the import.
  const { window } = new JSDOM('', { pretendToBeVisual: true });
  window.focus = () => {};
  window.HTMLCanvasElement.prototype.getContext = () => new Proxy({}, { get: () => () => ({ data: [] }) });
  for (const name of [
    'window',
    'document',
    'navigator',
    'screen',
    'Element',
    'HTMLCanvasElement',
    'HTMLVideoElement',
  ]) {
    Object.defineProperty(globalThis, name, { value: window[name], configurable: true });
  }
  globalThis.Image = class {
    width = 1;
    height = 1;
    set src(_address) {
      setTimeout(() => this.onload?.());
    }
  };
  const { default: Phaser } = await import('phaser');
  const { GuardSprite } = await import('../phaser.js');

  const scene = await new Promise((ready) => {
    const create = function () {
      ready(this);
    };
    new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, scene: { create } });
  });
  scene.game.loop.stop();
  const sprite = scene.add.existing(new GuardSprite(scene, guard, '__DEFAULT'));
  let frames = 0;
  return {
    agent: sprite.agent,
    frame: () => scene.game.headlessStep(++frames * FRAME_MS, FRAME_MS),
    setPaused: (isPaused) => (isPaused ? scene.scene.pause() : scene.scene.resume()),
    destroy: () => sprite.destroy(),
    metresEast: () => sprite.x / 32,
    dispose: () => window.close(),
  };
});
