// A boss with events, wind-ups, a service, phases and a shared cooldown: as a tree, and as a state machine written by hand.
import { type BehaviorTree, BehaviorTreeBuilder, type BuildOptions } from 'tickwood';

export type Boss = Record<
  'sum' | 'luck' | 'left' | 'state' | 'phase' | 'deadline' | 'heavyAt' | 'lookAt' | 'damage',
  number
> &
  Record<'sees' | 'isHit' | 'wasWinding' | 'holdsHit', boolean>;

export function newBoss(index: number): Boss {
  const machine = { state: 0, phase: 0, deadline: 0.5, heavyAt: -0.5, lookAt: -0.5, damage: 0 };
  return {
    sum: 0,
    luck: index * 37,
    left: 0,
    sees: false,
    ...machine,
    isHit: false,
    wasWinding: false,
    holdsHit: false,
  };
}

export const isHitAt = (t: number, b: Boss): boolean => ((t + b.luck) & 127) === 0;

const phaseAt = (t: number, b: Boss): number => ((t + b.luck * 7) >> 8) % 3;

const note = (b: Boss, event: number): void => {
  b.sum = (b.sum * 3 + event) & 0xfffffff;
};

// biome-ignore format: tree shape
const attack = (windUp: number, damage: number): BehaviorTree<Boss> => new BehaviorTreeBuilder<Boss>()
  .sequence()
    .uninterruptible()
      .sequence()
        .wait(windUp)
        .effect('strike', (_t, b) => note(b, damage))
      .end()
    .end()
    .wait(10)
  .end()
  .build();

// biome-ignore format: tree shape
export const bossTree = (options: BuildOptions<Boss>): BehaviorTree<Boss> => new BehaviorTreeBuilder<Boss>()
  .service('look', (t, b) => { b.sees = ((t + b.luck * 3) & 255) < 220; }, { period: 12 })
    .reactiveSelector()
      .on('hit', { restart: true })
        .sequence()
          .effect('reel', (_t, b) => note(b, 1))
          .wait(8)
        .end()
      .end()
      .guard('sees', (_t, b) => b.sees)
        .match('phase', phaseAt)
          .each([0, 1, 2], (match, phase) => match
            .sequence({ when: phase })
              .task('close in', {
                start: (t, b) => { b.left = 4 + (t & 7); },
                update: (_t, b) => (--b.left > 0 ? 'running' : 'success'),
              })
              .selector()
                .cooldown(90, { group: 'heavy' })
                  .subtree(attack(24 - 4 * phase, 20 + phase))
                .end()
                .subtree(attack(12 - 2 * phase, 10 + phase))
              .end()
            .end())
        .end()
      .end()
      .running()
    .end()
  .end()
  .build(options);

const [IDLE, STAGGER, CLOSE_IN, WIND_UP, RECOVER] = [0, 1, 2, 3, 4];

function fight(t: number, b: Boss): void {
  if (b.state === IDLE) {
    b.state = CLOSE_IN;
    b.left = 4 + (t & 7);
  }
  if (b.state === CLOSE_IN) {
    if (--b.left > 0) return;
    const isHeavy = t >= b.heavyAt;
    b.state = WIND_UP;
    b.damage = (isHeavy ? 20 : 10) + b.phase;
    b.deadline = t + (isHeavy ? 24 - 4 * b.phase : 12 - 2 * b.phase);
  } else if (t >= b.deadline) {
    if (b.damage >= 20) b.heavyAt = t + 90;
    b.state = IDLE;
  }
}

export function bossMachine(t: number, b: Boss): void {
  b.holdsHit = b.isHit || (b.holdsHit && b.wasWinding);
  b.isHit = false;
  b.wasWinding = b.state === WIND_UP;
  if (t >= b.lookAt) {
    b.sees = ((t + b.luck * 3) & 255) < 220;
    b.lookAt = t + 12;
  }
  if (b.state === WIND_UP) {
    if (t < b.deadline) return;
    note(b, b.damage);
    b.state = RECOVER;
    b.deadline = t + 10;
    return;
  }
  if (b.holdsHit) {
    b.holdsHit = false;
    note(b, 1);
    b.state = STAGGER;
    b.deadline = t + 8;
  }
  if (b.state === STAGGER) {
    if (t >= b.deadline) b.state = IDLE;
    return;
  }
  const phase = b.sees ? phaseAt(t, b) : -1;
  if (phase !== b.phase) b.state = IDLE;
  b.phase = phase;
  if (b.sees) fight(t, b);
}
