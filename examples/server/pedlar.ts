import { BehaviorTreeBuilder } from 'tickwood';

/** Plain data, so that it can travel. */
export interface Pedlar {
  readonly id: string;
  x: number;
  /** How far it has come on this journey. */
  walked: number;
}

const SPEED = 8;
/** Longer than a room is wide. */
const JOURNEY = 500;

// biome-ignore format: tree shape
export const pedlarTree = new BehaviorTreeBuilder<Pedlar>()
  .sequence()
    .task('travel', {
      start: () => ({ walked: 0 }),
      update(_time, pedlar, journey, agent) {
        pedlar.x += SPEED * agent.delta;
        journey.walked += SPEED * agent.delta;
        pedlar.walked = journey.walked;
        return journey.walked < JOURNEY ? 'running' : 'success';
      },
    })
    .wait([1, 3], 'rest')
  .end()
  .build();
