import { AppBase, AppOptions, Entity, NullGraphicsDevice, ScriptComponentSystem } from 'playcanvas';
import { GuardScript } from '../playcanvas.js';
import { describeRecipe, FRAME_MS } from './recipe.js';

describeRecipe('PlayCanvas', (guard) => {
  const canvas = { id: 'headless' };
  const app = new AppBase(canvas);
  app.init(
    Object.assign(new AppOptions(), {
      graphicsDevice: new NullGraphicsDevice(canvas),
      componentSystems: [ScriptComponentSystem],
    }),
  );
  const entity = new Entity();
  entity.addComponent('script');
  app.root.addChild(entity);
  const { agent } = entity.script.create(GuardScript, { properties: { guard } });
  // The engine's own loop body, which is what applies the time scale.
  let frames = 1;
  app.requestAnimationFrame = app.render = app.graphicsDevice.updateClientRect = () => {};
  app._time = FRAME_MS;
  return {
    agent,
    frame: () => app.tick(++frames * FRAME_MS),
    setPaused: (isPaused) => (app.timeScale = isPaused ? 0 : 1),
    destroy: () => entity.destroy(),
    metresEast: () => entity.getPosition().x,
  };
});
