import { Group, type Timer } from 'three';
import { type Guard, stealthTree } from '../stealth-guard/guard.js';

/** scene.add(object); then, in the animation loop: timer.update(time); object.update(timer) */
export class GuardObject extends Group {
  readonly agent = stealthTree.createAgent();
  readonly guard: Guard;

  constructor(guard: Guard) {
    super();
    this.guard = guard;
    this.addEventListener('removed', () => this.agent.halt(guard));
  }

  /** `timer.setTimescale(0)` pauses. A timer's first delta can be negative, and that is no time either. */
  update(timer: Timer): void {
    const seconds = timer.getDelta();
    if (seconds <= 0 || !this.parent) return;
    this.agent.advance(seconds, this.guard);
    this.position.set(this.guard.x, 0, this.guard.y);
  }
}
