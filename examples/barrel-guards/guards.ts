// Guards patrol four corners. One who sees a barrel breaks off, shoots it, and takes up the patrol where it left off.
import { BehaviorTreeBuilder, Status } from 'tickwood';
import { distance, nearest, type Point, stepTowards } from '../geometry.js';

export interface Yard {
  barrels: Point[];
  report(time: number, guard: Guard, what: string, at?: Point): void;
}

export interface Guard extends Point {
  readonly name: string;
  readonly route: readonly Point[];
  readonly yard: Yard;
  target?: Point | undefined;
}

export const SIGHT = 130;
const RANGE = 60;
const SPEED = 60;
const CORNERS = [0, 1, 2, 3];

function seesBarrel(guard: Guard): boolean {
  if (!guard.target || !guard.yard.barrels.includes(guard.target))
    guard.target = nearest(guard, guard.yard.barrels, SIGHT);
  return guard.target !== undefined;
}

// biome-ignore format: tree shape
export const guardTree = new BehaviorTreeBuilder<Guard>()
  .reactiveSelector('guard')
    .guard('sees a barrel', (_time, guard) => seesBarrel(guard))
      .sequence('attack')
        .do('close in', (_time, guard, agent) => {
          if (distance(guard, guard.target as Point) <= RANGE) return Status.Success;
          stepTowards(guard, guard.target as Point, 1.5 * SPEED * agent.delta);
          return Status.Running;
        })
        .wait(0.8, 'aim')
        .effect('shoot', (time, guard) => {
          guard.yard.barrels = guard.yard.barrels.filter((barrel) => barrel !== guard.target);
          guard.yard.report(time, guard, 'shoots the barrel', guard.target);
          guard.target = undefined;
        })
      .end()
    .end()
    .sequence({ name: 'patrol', keepPlace: true })
      .each(CORNERS, (patrol, corner) => patrol
        .task(`walk to corner ${corner + 1}`, {
          start: (time, guard) => guard.yard.report(time, guard, `heads for corner ${corner + 1}`),
          update: (_time, guard, _state, agent) =>
            stepTowards(guard, guard.route[corner], SPEED * agent.delta) ? Status.Success : Status.Running,
          stop(time, guard, _state, outcome) {
            if (outcome === 'aborted') guard.yard.report(time, guard, 'breaks off');
          },
        })
        .wait([0.2, 0.8], 'look about'))
    .end()
  .end()
  .build();

/** A guard who starts at the top left corner of a rectangular route. */
export function newGuard(name: string, yard: Yard, { x, y }: Point, width: number, height: number): Guard {
  const route = [
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
    { x, y },
  ];
  return { name, yard, x, y, route };
}
