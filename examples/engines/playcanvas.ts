import { Script } from 'playcanvas';
import { type Guard, stealthTree } from '../stealth-guard/guard.js';

/** entity.script.create(GuardScript, { properties: { guard } }) */
export class GuardScript extends Script {
  static override scriptName = 'guard';
  declare guard: Guard;
  readonly agent = stealthTree.createAgent();

  initialize(): void {
    this.once('destroy', () => this.agent.halt(this.guard));
  }

  /** `dt` is in seconds, and is 0 while `app.timeScale` is. */
  update(dt: number): void {
    if (dt === 0) return;
    this.agent.advance(dt, this.guard);
    this.entity.setPosition(this.guard.x, 0, this.guard.y);
  }
}
