import { Scene, Timer } from 'three';
import { GuardObject } from '../three.js';
import { describeRecipe, FRAME_MS } from './recipe.js';

describeRecipe('three.js', (guard) => {
  const timer = new Timer();
  const object = new GuardObject(guard);
  new Scene().add(object);
  let frames = 0;
  const frame = () => object.update(timer.update(frames++ * FRAME_MS));
  // Timestamps from 0 make this first delta negative.
  frame();
  return {
    agent: object.agent,
    frame,
    setPaused: (isPaused) => timer.setTimescale(isPaused ? 0 : 1),
    destroy: () => object.removeFromParent(),
    metresEast: () => object.position.x,
  };
});
