import { Actor, type Engine, PauseSystem, type Scene } from 'excalibur';
import { Mind } from './mind.js';

const PIXELS_PER_METRE = 32;

/** scene.add(new GuardActor({ x, y })) */
export class GuardActor extends Actor {
  readonly mind = new Mind();
  readonly #thoughtIn = new Set<Scene>();

  /** This is called in a paused scene too. `elapsed` is in milliseconds, after `engine.timescale`. */
  override onPreUpdate(_engine: Engine, elapsed: number): void {
    const { scene } = this;
    // `this.isPaused` follows the scene a frame late.
    const isPaused = (scene?.world.get(PauseSystem) as PauseSystem | undefined)?.isPaused;
    if (!scene || isPaused || elapsed <= 0 || this.#thoughtIn.has(scene)) return;
    if (!this.getAncestors().every((entity) => entity.isActive)) return;
    // The child of a plain Entity is updated by that and by the scene.
    this.#thoughtIn.add(scene);
    scene.once('preupdate', () => this.#thoughtIn.delete(scene));
    const { x, y } = this.mind.think(elapsed / 1000, this.pos.scale(1 / PIXELS_PER_METRE));
    this.pos.setTo(x * PIXELS_PER_METRE, y * PIXELS_PER_METRE);
  }

  /** `kill()` and `scene.remove()` call this at once, in an inactive scene too. */
  override onPreKill(): void {
    this.mind.halt();
  }

  /** For a parent that is killed. A change of parent or of scene calls this too, but then puts the actor back. */
  override onRemove(): void {
    queueMicrotask(() => this.scene || this.mind.halt());
  }

  override clone(): GuardActor {
    return new GuardActor({ pos: this.pos.clone() });
  }
}
