// An enemy that walks to the platform's edge, rests, and fires three shots when it sees the player.
import { BehaviorTreeBuilder, Status } from 'tickwood';

interface Enemy {
  x: number;
  facing: 1 | -1;
  seesPlayer: boolean;
}

const HALF_WIDTH = 4;
const SPEED = 2;

function say(time: number, what: string): void {
  console.log(`${time.toFixed(1)} ${what}`);
}

// biome-ignore format: tree shape
const tree = new BehaviorTreeBuilder<Enemy>()
  .reactiveSelector()
    .cooldown(2)
      .sequence('attack')
        .condition('sees the player', (_time, enemy) => enemy.seesPlayer)
        .effect('first shot', (time) => say(time, 'fires'))
        .wait(0.3)
        .effect('second shot', (time) => say(time, 'fires'))
        .wait(0.3)
        .effect('third shot', (time) => say(time, 'fires'))
      .end()
    .end()
    .sequence('patrol')
      .do('walk to the edge', (time, enemy, agent) => {
        enemy.x = Math.max(-HALF_WIDTH, Math.min(HALF_WIDTH, enemy.x + enemy.facing * SPEED * agent.delta));
        if (enemy.x !== enemy.facing * HALF_WIDTH) return Status.Running;
        say(time, 'rests at the edge');
        return Status.Success;
      })
      .wait([1, 3], 'rest')
      .effect('turn round', (time, enemy) => {
        enemy.facing = enemy.facing === 1 ? -1 : 1;
        say(time, 'turns round');
      })
    .end()
  .end()
  .build();

const enemy: Enemy = { x: 0, facing: 1, seesPlayer: false };
const agent = tree.createAgent({ seed: 7 });

for (let frame = 1; frame <= 130; frame++) {
  enemy.seesPlayer = frame === 60;
  agent.advance(0.1, enemy);
}
