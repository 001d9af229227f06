import { Group, Scene } from 'three';
import { test } from 'uvu';
import { GuardObject, Guards } from '../three.js';
import { describeRecipe } from './recipe.js';

globalThis.document = Object.assign(new EventTarget(), { hidden: false });

function setUp() {
  const scene = new Scene();
  const guards = new Guards();
  let time = 0;
  const world = {
    scene,
    guards,
    spawn() {
      const guard = new GuardObject();
      scene.add(new Group().add(new Group().add(guard)));
      return guard;
    },
    frame(milliseconds) {
      time += milliseconds;
      if (!world.hasEnded) guards.update(scene, time);
    },
    metresEast: (guard) => guard.position.x,
  };
  // Timestamps from 0 make this first delta negative.
  world.frame(0);
  return world;
}

describeRecipe('three.js', setUp, {
  ends: {
    removeFromParent: () => (guard) => guard.removeFromParent(),
    'removing an ancestor': () => (guard) => guard.parent.parent.removeFromParent(),
    'scene.clear':
      ({ scene }) =>
      () =>
        scene.clear(),
    dispose: (world) => () => Object.assign(world, { hasEnded: true }).guards.dispose(),
  },
  pools: { visible: () => [false, true].map((visible) => (guard) => Object.assign(guard, { visible })) },
  moves: {
    attach:
      ({ scene }) =>
      (guard) =>
        scene.attach(guard),
  },
  clones: {
    clone:
      ({ scene }) =>
      (guard) =>
        scene.add(guard.clone()).children.at(-1).mind,
  },
  pauses: {
    setTimescale:
      ({ guards }) =>
      (isPaused) =>
        guards.timer.setTimescale(isPaused ? 0 : 1),
  },
  scales: {
    setTimescale:
      ({ guards }) =>
      (scale) =>
        guards.timer.setTimescale(scale),
  },
  gaps: { 'a stalled page': () => {} },
  ownEnds: { removeFromParent: () => (guard) => guard.removeFromParent() },
});

test.run();
