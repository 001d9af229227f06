import { Script } from 'playcanvas';
import { Mind } from './mind.js';

/** app.scripts.add(GuardScript); entity.script.create('guard') */
export class GuardScript extends Script {
  static override scriptName = 'guard';
  readonly mind = new Mind();

  initialize(): void {
    // It comes on destruction too and, unlike 'destroy', while the other components are still there.
    this.on('disable', () => this.mind.halt());
  }

  swap(old: GuardScript): void {
    old.mind.halt();
    this.initialize();
  }

  /** `dt` is in seconds, after `app.timeScale`. An entity that has been taken out of the scene still gets this. */
  update(dt: number): void {
    if (!this.entity.isDescendantOf(this.app.root)) this.mind.halt();
    else if (dt > 0) {
      const post = this.entity.getPosition();
      const { x, y } = this.mind.think(dt, { x: post.x, y: post.z });
      this.entity.setPosition(x, 0, y);
    }
  }
}
