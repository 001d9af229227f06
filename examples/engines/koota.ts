import { type Entity, trait, type World } from 'koota';
import type { Agent, Crowd, CrowdSnapshot } from 'tickwood';
import { distance } from '../geometry.js';
import { type Guard, newGuard, stealthTree } from '../stealth-guard/guard.js';
import { level } from './level.js';

const FAR = 40;
const FAR_EVERY = 4;

/** world.spawn(Guarding(newGuard(level, post))). The trait's object is the agent's context. */
export const Guarding = trait(() => newGuard(level, { x: 0, y: 0 }));

export interface SavedGuards {
  readonly crowd: CrowdSnapshot;
  readonly guards: Omit<Guard, 'level'>[];
}

/** Ticks all entities that have the trait, as one crowd. */
export class GuardSystem {
  readonly crowd: Crowd<Guard>;
  readonly #agents = new Map<Entity, Agent<Guard>>();
  readonly #unsubscribe: (() => void)[];

  constructor(world: World, saved?: SavedGuards) {
    const contexts = saved?.guards.map((guard) => ({ ...structuredClone(guard), level }));
    this.crowd = stealthTree.createCrowd({ snapshot: saved?.crowd, contexts });
    for (const [agent, guard] of this.crowd) this.#agents.set(world.spawn(Guarding(guard)), agent);
    const enlist = (entity: Entity): void => {
      if (!this.#agents.has(entity)) this.#agents.set(entity, this.crowd.add(entity.get(Guarding) as Guard));
    };
    world.query(Guarding).forEach(enlist);
    this.#unsubscribe = [world.onAdd(Guarding, enlist), world.onRemove(Guarding, (entity) => this.#dismiss(entity))];
  }

  update(seconds: number): void {
    // One that is ticked less often gets a longer `agent.delta`, so it walks just as far.
    for (const [agent, guard] of this.crowd)
      this.crowd.setEvery(agent, distance(guard, level.player) > FAR ? FAR_EVERY : 1);
    this.crowd.advance(seconds);
  }

  save(): SavedGuards {
    const guards = Array.from(this.crowd, ([, { level: _level, ...guard }]) => structuredClone(guard));
    return { crowd: this.crowd.snapshot(), guards };
  }

  /** Call it before `world.reset()` or `world.destroy()`. */
  dispose(): void {
    for (const unsubscribe of this.#unsubscribe) unsubscribe();
    for (const entity of this.#agents.keys()) this.#dismiss(entity);
  }

  #dismiss(entity: Entity): void {
    const agent = this.#agents.get(entity);
    this.#agents.delete(entity);
    if (agent) this.crowd.remove(agent);
  }
}
