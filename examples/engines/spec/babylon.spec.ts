import { FreeCamera, NullEngine, Scene, TransformNode, Vector3 } from '@babylonjs/core';
import { GuardBehavior } from '../babylon.js';
import { describeRecipe, FRAME_MS } from './recipe.js';

describeRecipe('Babylon.js', async (guard) => {
  const engine = new NullEngine();
  engine.getDeltaTime = () => FRAME_MS;
  const scene = new Scene(engine);
  scene.activeCamera = new FreeCamera('camera', Vector3.Zero(), scene);
  const node = new TransformNode('guard', scene);
  const behavior = new GuardBehavior(guard);
  node.addBehavior(behavior);
  await scene.whenReadyAsync();
  return {
    agent: behavior.agent,
    frame: () => scene.render(),
    setPaused: (isPaused) => (scene.animationsEnabled = !isPaused),
    destroy: () => node.dispose(),
    metresEast: () => node.position.x,
    dispose: () => engine.dispose(),
  };
});
