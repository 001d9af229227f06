// One behaviour with reactive composites, guards, tasks and timers: as a tree, and as a state machine written by hand.
import type { BehaviorTree, BuildOptions } from 'tickwood';

export type Soldier = Record<'sum' | 'luck' | 'goal' | 'left' | 'state' | 'deadline' | 'readyAt', number>;

export function newSoldier(index: number): Soldier {
  return { sum: 0, luck: index * 37, goal: 0, left: 0, state: 0, deadline: 0.5, readyAt: -0.5 };
}

const note = (soldier: Soldier, event: number): void => {
  soldier.sum = (soldier.sum * 3 + event) & 0xfffffff;
};

// biome-ignore format: tree shape
export const soldierTree = (library: typeof import('tickwood'), options: BuildOptions<Soldier>): BehaviorTree<Soldier> => new library.BehaviorTreeBuilder<Soldier>()
  .reactiveSelector()
    .guard('hurt', (t, s) => ((t + s.luck) & 511) < 40)
      .task('flee', {
        start: (_t, s) => { s.left = 25; },
        update: (_t, s) => (--s.left > 0 ? 'running' : 'success'),
        stop: (_t, s, _state, outcome) => note(s, outcome === 'aborted' ? 1 : 2),
      })
    .end()
    .reactiveSequence()
      .condition('sees an enemy', (t, s) => ((t + s.luck * 3) & 127) < 56)
      .selector()
        .cooldown(20)
          .sequence()
            .condition('in reach', (t, s) => ((t + s.luck * 5) & 31) < 20)
            .task('attack', {
              start: (_t, s) => { s.left = 6; },
              update: (_t, s) => (--s.left > 0 ? 'running' : 'success'),
              stop: (_t, s, _state, outcome) => note(s, outcome === 'aborted' ? 3 : 4),
            })
          .end()
        .end()
        .timeout(16)
          .task('chase', {
            start: (t, s) => { s.left = 8 + (t & 15); },
            update: (_t, s) => (--s.left > 0 ? 'running' : 'success'),
            stop: (_t, s, _state, outcome) => note(s, outcome === 'aborted' ? 5 : 6),
          })
        .end()
      .end()
    .end()
    .sequence()
      .task('walk', {
        start: (_t, s) => { s.left = 12 + (++s.goal & 7); },
        update: (_t, s) => (--s.left > 0 ? 'running' : 'success'),
        stop: (_t, s, _state, outcome) => note(s, outcome === 'aborted' ? 7 : 8),
      })
      .wait(10)
    .end()
  .end()
  .build(options);

const [IDLE, FLEE, ATTACK, CHASE, WALK, REST] = [0, 1, 2, 3, 4, 5];

function abort(s: Soldier): void {
  if (s.state !== IDLE && s.state !== REST) note(s, s.state * 2 - 1);
  s.state = IDLE;
}

function begin(s: Soldier, state: number): void {
  abort(s);
  s.state = state;
}

function finish(s: Soldier): void {
  note(s, s.state * 2);
  s.state = IDLE;
}

export function soldierMachine(t: number, s: Soldier): void {
  if (((t + s.luck) & 511) < 40) {
    if (s.state !== FLEE) {
      begin(s, FLEE);
      s.left = 25;
    }
    if (--s.left <= 0) finish(s);
    return;
  }
  if (s.state === FLEE) abort(s);

  if (((t + s.luck * 3) & 127) < 56) {
    if (s.state !== ATTACK && s.state !== CHASE) {
      if (t >= s.readyAt && ((t + s.luck * 5) & 31) < 20) {
        begin(s, ATTACK);
        s.left = 6;
      } else {
        begin(s, CHASE);
        s.deadline = t + 16;
        s.left = 8 + (t & 15);
      }
    }
    if (s.state === ATTACK || t < s.deadline) {
      if (--s.left > 0) return;
      if (s.state === ATTACK) s.readyAt = t + 20;
      finish(s);
      return;
    }
  }
  if (s.state === ATTACK || s.state === CHASE) abort(s);

  if (s.state === IDLE) {
    s.state = WALK;
    s.left = 12 + (++s.goal & 7);
  }
  if (s.state === WALK) {
    if (--s.left > 0) return;
    finish(s);
    s.state = REST;
    s.deadline = t + 10;
  }
  if (t >= s.deadline) s.state = IDLE;
}
