import type { Behavior, Nullable, Observer, Scene, TransformNode } from '@babylonjs/core';
import { type Guard, stealthTree } from '../stealth-guard/guard.js';

/** mesh.addBehavior(new GuardBehavior(guard)) */
export class GuardBehavior implements Behavior<TransformNode> {
  readonly name = 'guard';
  readonly agent = stealthTree.createAgent();
  readonly guard: Guard;
  attachedNode: Nullable<TransformNode> = null;
  #observer: Observer<Scene> | undefined;

  constructor(guard: Guard) {
    this.guard = guard;
  }

  init(): void {}

  attach(node: TransformNode): void {
    this.attachedNode = node;
    this.#observer = node.getScene().onBeforeRenderObservable.add((scene) => {
      // Babylon has no pause of its own, so the guard stops and slows with the scene's animations.
      const milliseconds = scene.animationsEnabled ? scene.getEngine().getDeltaTime() * scene.animationTimeScale : 0;
      if (milliseconds <= 0 || !node.isEnabled()) return;
      this.agent.advance(milliseconds / 1000, this.guard);
      node.position.set(this.guard.x, 0, this.guard.y);
    });
  }

  /** Disposing of the node calls this too. */
  detach(): void {
    this.#observer?.remove();
    this.attachedNode = null;
    this.agent.halt(this.guard);
  }
}
