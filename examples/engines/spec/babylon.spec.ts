import { AssetContainer, FreeCamera, Mesh, NullEngine, Scene, TransformNode, Vector3 } from '@babylonjs/core';
import { test } from 'uvu';
import { GuardBehavior } from '../babylon.js';
import { describeRecipe } from './recipe.js';

const later = () => new Promise((resolve) => setTimeout(resolve, 5));

const setUpWith = (Kind) => async () => {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  scene.activeCamera = new FreeCamera('camera', Vector3.Zero(), scene);
  await scene.whenReadyAsync();
  return {
    scene,
    spawn() {
      const node = new Kind('guard', scene);
      node.parent = new TransformNode('parent', scene);
      const behavior = new GuardBehavior();
      node.addBehavior(behavior, true);
      return { node, mind: behavior.mind };
    },
    frame(milliseconds) {
      engine.getDeltaTime = () => milliseconds;
      if (!scene.isDisposed) scene.render();
    },
    metresEast: ({ node }) => node.getAbsolutePosition().x,
    dispose: () => engine.dispose(),
  };
};

for (const [Kind, list] of [
  [Mesh, 'meshes'],
  [TransformNode, 'transformNodes'],
]) {
  const kind = Kind === Mesh ? 'Mesh' : 'TransformNode';
  describeRecipe(`Babylon.js, a ${kind}`, setUpWith(Kind), {
    ends: {
      dispose:
        () =>
        ({ node }) =>
          node.dispose(),
      "the parent's dispose":
        () =>
        ({ node }) =>
          node.parent.dispose(),
      "the scene's dispose":
        ({ scene }) =>
        () =>
          scene.dispose(),
      removeAllFromScene:
        ({ scene }) =>
        async ({ node }) => {
          const container = new AssetContainer(scene);
          container[list].push(node);
          container.transformNodes.push(node.parent);
          container.removeAllFromScene();
          await later();
        },
    },
    pools: {
      setEnabled: () =>
        [false, true].map(
          (isEnabled) =>
            ({ node }) =>
              node.setEnabled(isEnabled),
        ),
      "the parent's setEnabled": () =>
        [false, true].map(
          (isEnabled) =>
            ({ node }) =>
              node.parent.setEnabled(isEnabled),
        ),
      'remove and add': ({ scene }) =>
        ['remove', 'add'].map(
          (verb) =>
            ({ node }) =>
              later(scene[verb + kind](node)),
        ),
    },
    moves: {
      setParent:
        ({ scene }) =>
        ({ node }) =>
          node.setParent(new TransformNode('cart', scene)),
    },
    // Only a mesh says that it has been cloned.
    clones:
      Kind === Mesh
        ? {
            clone:
              () =>
              ({ node }) =>
                node.clone('twin').getBehaviorByName('guard').mind,
          }
        : {},
    pauses: {
      animationsEnabled:
        ({ scene }) =>
        (isPaused) =>
          Object.assign(scene, { animationsEnabled: !isPaused }),
    },
    scales: {
      animationTimeScale:
        ({ scene }) =>
        (animationTimeScale) =>
          Object.assign(scene, { animationTimeScale }),
    },
    gaps: { 'a hidden tab': () => {} },
    ownEnds: {
      dispose:
        () =>
        ({ node }) =>
          node.dispose(),
    },
  });
}

test.run();
