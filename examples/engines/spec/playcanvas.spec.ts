import {
  AnimComponentSystem,
  AppBase,
  AppOptions,
  Entity,
  NullGraphicsDevice,
  ScriptComponentSystem,
} from 'playcanvas';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { GuardScript } from '../playcanvas.js';
import { describeRecipe } from './recipe.js';

function setUp() {
  const canvas = { id: 'headless' };
  const app = new AppBase(canvas);
  const graphicsDevice = new NullGraphicsDevice(canvas);
  app.init(
    Object.assign(new AppOptions(), { graphicsDevice, componentSystems: [AnimComponentSystem, ScriptComponentSystem] }),
  );
  app.scripts.add(GuardScript);
  // The engine's own loop body, which is what applies the time scale.
  app.requestAnimationFrame = app.render = graphicsDevice.updateClientRect = () => {};
  app._time = 1;
  const under = (parent) => {
    const entity = new Entity('', app);
    parent.addChild(entity);
    return entity;
  };
  let first;
  return {
    app,
    under,
    spawn() {
      const entity = under(under(app.root));
      entity.addComponent('anim');
      entity.addComponent('script');
      first ??= entity;
      return entity.script.create('guard');
    },
    frame: (milliseconds) => app.tick(app._time + milliseconds),
    metresEast: ({ entity }) => entity.getPosition().x,
    onStop: () => assert.ok(first.anim),
  };
}

const setting = (key, value) => (target) => Object.assign(target.entity, { [key]: value });

describeRecipe('PlayCanvas', setUp, {
  ends: {
    destroy:
      () =>
      ({ entity }) =>
        entity.destroy(),
    "the parent's destroy":
      () =>
      ({ entity }) =>
        entity.parent.destroy(),
    "the scene's end":
      ({ app }) =>
      () =>
        [...app.root.children].map((child) => child.destroy()),
    removeChild:
      () =>
      ({ entity }) =>
        entity.parent.removeChild(entity),
    'removing the parent':
      () =>
      ({ entity }) =>
        entity.parent.remove(),
    'a hot swap':
      ({ app }) =>
      async ({ entity, mind }) => {
        app.scripts.add(
          class extends GuardScript {
            static scriptName = 'guard';
          },
        );
        await new Promise((swapped) => setTimeout(swapped));
        assert.is.not(entity.script.guard.mind, mind);
        entity.script.guard.enabled = false;
      },
  },
  pools: { enabled: () => [setting('enabled', false), setting('enabled', true)] },
  moves: {
    reparent:
      ({ app, under }) =>
      ({ entity }) =>
        entity.reparent(under(app.root)),
  },
  clones: {
    clone:
      ({ app }) =>
      ({ entity }) => {
        const clone = entity.clone();
        app.root.addChild(clone);
        return clone.script.guard.mind;
      },
  },
  pauses: {
    'a time scale of 0':
      ({ app }) =>
      (isPaused) =>
        Object.assign(app, { timeScale: isPaused ? 0 : 1 }),
    'a negative one':
      ({ app }) =>
      (isPaused) =>
        Object.assign(app, { timeScale: isPaused ? -1 : 1 }),
  },
  scales: {
    timeScale:
      ({ app }) =>
      (timeScale) =>
        Object.assign(app, { timeScale }),
  },
  gaps: { 'a hidden tab': () => {} },
  ownEnds: {
    destroy:
      () =>
      ({ entity }) =>
        entity.destroy(),
  },
});

test.run();
