// The guard that all five engine recipes share. Time is in seconds and distance in metres.
import { BehaviorTreeBuilder, Status } from 'tickwood';
import { distance, type Point, stepTowards } from '../geometry.js';

export interface Level {
  readonly player: Point;
  /** The game's path finder. It should give up when `signal` aborts. */
  findPath(from: Point, to: Point, signal: AbortSignal): Promise<Point[]>;
  /** For animation and sound, and for tests. */
  report(time: number, guard: Guard, what: string): void;
}

export interface Guard extends Point {
  readonly level: Level;
  readonly route: readonly Point[];
  path: Point[];
  /** Where the player was, while the guard still wants to search there. */
  lastSeen: Point | null;
}

const SIGHT = 8;
const REACH = 1;
const WALK = 1.5;
const RUN = 4;
const WAYPOINTS = [0, 1, 2];

const arrival = (hasArrived: boolean): Status => (hasArrived ? Status.Success : Status.Running);

function say(time: number, guard: Guard, what: string): void {
  guard.level.report(time, guard, what);
}

function spotsPlayer(guard: Guard): boolean {
  const { player } = guard.level;
  const isInSight = distance(guard, player) <= SIGHT;
  if (isInSight) guard.lastSeen = { x: player.x, y: player.y };
  return isInSight;
}

// biome-ignore format: tree shape
export const stealthTree = new BehaviorTreeBuilder<Guard>()
  .reactiveSelector('stealth guard')
    .guard('sees the player', (_time, guard) => spotsPlayer(guard))
      .reactiveSelector('hunt')
        .guard('in reach', (_time, guard) => distance(guard, guard.level.player) <= REACH)
          .reactiveSelector('fight')
            .cooldown(2)
              .effect('attack', (time, guard) => say(time, guard, 'attacks'))
            .end()
            .running('hold')
          .end()
        .end()
        .sequence('chase')
          .doAsync('find a path', async (_time, guard, _agent, signal) => {
            const path = await guard.level.findPath(guard, guard.level.player, signal);
            // The tree drops a late result, but it cannot undo what this function goes on to write.
            if (!signal.aborted) guard.path = path;
          }, { restartOnLoad: true })
          .task('follow the path', {
            start(time, guard) {
              say(time, guard, 'chases');
              return { next: 0 };
            },
            update(_time, guard, progress, agent) {
              const goal = guard.path[progress.next];
              if (goal && stepTowards(guard, goal, RUN * agent.delta)) progress.next++;
              return arrival(progress.next >= guard.path.length);
            },
          })
        .end()
      .end()
    .end()
    .guard('lost the player', (_time, guard) => guard.lastSeen !== null)
      .sequence('search')
        .alwaysSucceed()
          .timeout(5)
            .task('comb the area', {
              start(time, guard) {
                say(time, guard, 'searches');
                return { ...(guard.lastSeen as Point) };
              },
              update(_time, guard, spot, agent) {
                if (stepTowards(guard, spot, WALK * agent.delta)) {
                  spot.x += agent.random() * 4 - 2;
                  spot.y += agent.random() * 4 - 2;
                }
                return Status.Running;
              },
            })
          .end()
        .end()
        .effect('give up', (time, guard) => {
          guard.lastSeen = null;
          say(time, guard, 'gives up');
        })
      .end()
    .end()
    .sequence({ name: 'patrol', keepPlace: true })
      .each(WAYPOINTS, (patrol, index) => patrol
        .task(`walk to waypoint ${index}`, {
          start: (time, guard) => say(time, guard, `walks to waypoint ${index}`),
          update: (_time, guard, _state, agent) => arrival(stepTowards(guard, guard.route[index], WALK * agent.delta)),
          stop(time, guard, _state, outcome) {
            if (outcome === 'aborted') say(time, guard, 'breaks off');
          },
        })
        .wait([0.5, 1.5], 'pause'))
    .end()
  .end()
  .build();

/** A guard who patrols a triangle that begins at `post`. */
export function newGuard(level: Level, { x, y }: Point): Guard {
  const route = [
    { x: x + 6, y },
    { x: x + 6, y: y + 6 },
    { x, y },
  ];
  return { level, x, y, route, path: [], lastSeen: null };
}
