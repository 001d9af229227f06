import { type BehaviorTree, BehaviorTreeBuilder } from 'tickwood';

export interface Smith {
  readonly name: string;
  doing: string;
  swords: number;
}

/** A function, so that the game can catch a mistake in the tree. */
export function buildTree(): BehaviorTree<Smith> {
  // biome-ignore format: tree shape
  return new BehaviorTreeBuilder<Smith>()
    .sequence()
      .task('forge', {
        start: () => ({ seconds: 0 }),
        update(_time, smith, work, agent) {
          work.seconds += agent.delta;
          smith.doing = `has hammered for ${work.seconds.toFixed(2)} s`;
          return work.seconds < 60 ? 'running' : 'success';
        },
      })
      .effect('sell', (_time, smith) => smith.swords++)
    .end()
    .build();
}
