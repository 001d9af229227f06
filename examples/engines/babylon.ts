import { type Behavior, type Node, type Nullable, type TransformNode, Vector3 } from '@babylonjs/core';
import { Mind } from './mind.js';

/** A hidden tab's whole absence arrives as one frame. */
const LONGEST_FRAME_MS = 100;

/** mesh.addBehavior(new GuardBehavior()) */
export class GuardBehavior implements Behavior<TransformNode> {
  readonly name = 'guard';
  readonly mind = new Mind();
  attachedNode: Nullable<TransformNode> = null;
  #observers: { remove(defer: boolean): void }[] = [];
  #isInScene = true;

  init(): void {}

  attach(node: TransformNode): void {
    const scene = node.getScene();
    const setInScene = (isInScene: boolean) => (other: Node) => {
      if (other !== node) return;
      this.#isInScene = isInScene;
      if (!isInScene) this.mind.halt();
    };
    this.attachedNode = node;
    this.#observers = [
      scene.onBeforeRenderObservable.add(() => this.#update(node)),
      scene.onMeshRemovedObservable.add(setInScene(false)),
      scene.onTransformNodeRemovedObservable.add(setInScene(false)),
      // This one comes late, when the mesh may have been removed again.
      scene.onNewMeshAddedObservable.add((mesh) => mesh === node && setInScene(scene.meshes.includes(mesh))(mesh)),
      scene.onNewTransformNodeAddedObservable.add(setInScene(true)),
      node.onEffectiveEnabledStateChangedObservable.add((isEnabled) => isEnabled || this.mind.halt()),
      node.onClonedObservable.add((clone) => clone.addBehavior(new GuardBehavior() as Behavior<Node>)),
    ];
  }

  /** Disposing of the node calls this too. */
  detach(): void {
    // Removing an observer at once, in mid-frame, would make the next one miss that frame.
    for (const observer of this.#observers) observer.remove(true);
    this.attachedNode = null;
    this.mind.halt();
  }

  #update(node: TransformNode): void {
    const scene = node.getScene();
    // Babylon has no pause of its own, so the guard stops and slows with the scene's animations.
    const milliseconds = Math.min(scene.getEngine().getDeltaTime(), LONGEST_FRAME_MS) * scene.animationTimeScale;
    if (milliseconds <= 0 || !scene.animationsEnabled || !this.#isInScene || !node.isEnabled()) return;
    const post = node.getAbsolutePosition();
    const { x, y } = this.mind.think(milliseconds / 1000, { x: post.x, y: post.z });
    node.setAbsolutePosition(new Vector3(x, 0, y));
  }
}
