import Phaser from 'phaser';
import { Mind } from './mind.js';

const PIXELS_PER_METRE = 32;

/** scene.add.existing(new GuardSprite(scene, x, y, 'texture')), or a group's `classType` */
export class GuardSprite extends Phaser.GameObjects.Sprite {
  readonly mind = new Mind();
  #isThinking = false;
  #isDoomed = false;

  /** A paused scene does not call this, but its `time` runs on, so only `delta` will do. */
  protected override preUpdate(time: number, delta: number): void {
    super.preUpdate(time, delta);
    // The end of an animation may have destroyed it just now.
    if (!this.active || this.scene.time.paused || this.scene.time.timeScale <= 0) return;
    this.#isThinking = true;
    try {
      const post = { x: this.x / PIXELS_PER_METRE, y: this.y / PIXELS_PER_METRE };
      const { x, y } = this.mind.think((delta * this.scene.time.timeScale) / 1000, post);
      this.setPosition(x * PIXELS_PER_METRE, y * PIXELS_PER_METRE);
    } finally {
      this.#isThinking = false;
      if (this.#isDoomed) this.destroy();
    }
  }

  /** `killAndHide` calls this. */
  override setActive(isActive: boolean): this {
    if (!isActive) this.mind.halt();
    return super.setActive(isActive);
  }

  /** The stops come first, while `anims` is still there. If its own leaf calls this, they come when that returns. */
  override destroy(fromScene?: boolean): void {
    this.mind.halt();
    this.#isDoomed = this.#isThinking;
    if (!this.#isDoomed) super.destroy(fromScene);
  }
}
