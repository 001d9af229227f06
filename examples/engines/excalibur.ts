import { Actor, type Engine, PauseSystem } from 'excalibur';
import { type Guard, stealthTree } from '../stealth-guard/guard.js';

const PIXELS_PER_METRE = 32;

/** scene.add(new GuardActor(guard)) */
export class GuardActor extends Actor {
  readonly agent = stealthTree.createAgent();
  readonly guard: Guard;

  constructor(guard: Guard) {
    super({ canPause: true });
    this.guard = guard;
  }

  /** This is called in a paused scene too. `elapsed` is in milliseconds, after `engine.timescale`. */
  override onPreUpdate(_engine: Engine, elapsed: number): void {
    // `this.isPaused` follows the scene a frame late.
    const pause = this.scene?.world.get(PauseSystem) as PauseSystem | undefined;
    if (pause?.isPaused || this.isKilled || elapsed === 0) return;
    this.agent.advance(elapsed / 1000, this.guard);
    this.pos.setTo(this.guard.x * PIXELS_PER_METRE, this.guard.y * PIXELS_PER_METRE);
  }

  /** After `kill()` or `scene.remove()`. */
  override onRemove(): void {
    this.agent.halt(this.guard);
  }
}
