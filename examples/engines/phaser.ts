import Phaser from 'phaser';
import { type Guard, stealthTree } from '../stealth-guard/guard.js';

const PIXELS_PER_METRE = 32;

/** scene.add.existing(new GuardSprite(scene, guard, 'texture')) */
export class GuardSprite extends Phaser.GameObjects.Sprite {
  readonly agent = stealthTree.createAgent();
  readonly guard: Guard;

  constructor(scene: Phaser.Scene, guard: Guard, texture: string) {
    super(scene, guard.x * PIXELS_PER_METRE, guard.y * PIXELS_PER_METRE, texture);
    this.guard = guard;
    this.once(Phaser.GameObjects.Events.DESTROY, () => this.agent.halt(guard));
  }

  /** A paused scene does not call this, but its `time` runs on, so only `delta` will do. */
  protected override preUpdate(time: number, delta: number): void {
    super.preUpdate(time, delta);
    this.agent.advance(delta / 1000, this.guard);
    this.setPosition(this.guard.x * PIXELS_PER_METRE, this.guard.y * PIXELS_PER_METRE);
  }
}
