import { Group, type Scene, Timer, Vector3 } from 'three';
import { Mind } from './mind.js';

const LONGEST_FRAME = 0.1;

/** scene.add(new GuardObject()), at any depth */
export class GuardObject extends Group {
  readonly mind = new Mind();
}

/** An object is not told when an ancestor goes, so this looks for the guards in each frame. */
export class Guards {
  /** `timer.setTimescale(0)` pauses. */
  readonly timer = new Timer();
  #present = new Set<GuardObject>();

  constructor() {
    this.timer.connect(document);
  }

  /** In the animation loop. */
  update(scene: Scene, time: number): void {
    // A timer's first delta can be negative, and that is no time either.
    const seconds = Math.min(this.timer.update(time).getDelta(), LONGEST_FRAME * this.timer.getTimescale());
    const before = this.#present;
    this.#present = new Set();
    scene.traverseVisible((object) => object instanceof GuardObject && this.#present.add(object));
    for (const object of before) if (!this.#present.has(object)) object.mind.halt();
    for (const object of seconds > 0 ? this.#present : []) {
      const post = object.getWorldPosition(new Vector3());
      const { x, y } = object.mind.think(seconds, { x: post.x, y: post.z });
      object.parent?.worldToLocal(object.position.set(x, 0, y));
    }
  }

  dispose(): void {
    for (const object of this.#present) object.mind.halt();
    this.timer.dispose();
  }
}
