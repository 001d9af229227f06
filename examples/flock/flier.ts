// A flier's mind: it trades off company, personal space and hunger. Its leaves only steer; the sky moves it.
import { type Agent, BehaviorTreeBuilder, Status } from 'tickwood';
import { distance, type Point } from '../geometry.js';

export interface Food extends Point {
  amount: number;
}

export interface Flier extends Point {
  readonly bounds: Point;
  readonly velocity: Point;
  /** This frame's steering, which the leaves add to. */
  readonly push: Point;
  /** From 0, full, upwards. */
  hunger: number;
  isHungry: boolean;
  isEating: boolean;
  // What it sees, filled in by the sky before each tick.
  neighbours: number;
  readonly centre: Point;
  readonly heading: Point;
  closest: Flier | undefined;
  closestDistance: number;
  diner: Flier | undefined;
  food: Food | undefined;
}

const MARGIN = 45;

function push(flier: Flier, x: number, y: number): void {
  flier.push.x += x;
  flier.push.y += y;
}

function steerTo(flier: Flier, goal: Point, strength: number): void {
  const scale = strength / (distance(flier, goal) + 0.01);
  push(flier, (goal.x - flier.x) * scale, (goal.y - flier.y) * scale);
}

function throttle(flier: Flier, amount: number): void {
  push(flier, flier.velocity.x * amount, flier.velocity.y * amount);
}

function wander(flier: Flier, agent: Agent<Flier>, strength: number): void {
  push(flier, (agent.random() - 0.5) * strength, (agent.random() - 0.5) * strength);
}

function align(flier: Flier, strength: number): void {
  push(flier, (flier.heading.x - flier.velocity.x) * strength, (flier.heading.y - flier.velocity.y) * strength);
}

function eat(flier: Flier, seconds: number): Status {
  const food = flier.food as Food;
  food.amount -= seconds;
  flier.hunger = Math.max(0, flier.hunger - seconds);
  flier.isEating = true;
  throttle(flier, -5);
  return flier.hunger > 0 ? Status.Running : Status.Success;
}

const speedSquared = ({ velocity }: Flier): number => velocity.x ** 2 + velocity.y ** 2;

// biome-ignore format: tree shape
export const flierTree = new BehaviorTreeBuilder<Flier>()
  .reactiveParallel('flier')
    .selector('stay inside')
      .sequence().condition('at the left', (_t, f) => f.x < MARGIN).effect('turn right', (_t, f) => push(f, 260, 0)).end()
      .sequence().condition('at the right', (_t, f) => f.x > f.bounds.x - MARGIN).effect('turn left', (_t, f) => push(f, -260, 0)).end()
      .sequence().condition('at the top', (_t, f) => f.y < MARGIN).effect('turn down', (_t, f) => push(f, 0, 260)).end()
      .sequence().condition('at the bottom', (_t, f) => f.y > f.bounds.y - MARGIN).effect('turn up', (_t, f) => push(f, 0, -260)).end()
      .success('in the open')
    .end()
    .selector('personal space')
      .sequence('dodge')
        .condition('about to collide', (_t, f) => f.closestDistance < 6)
        .effect('swerve', (_t, f) => steerTo(f, f.closest as Flier, -420))
      .end()
      .sequence('spread out')
        .condition('crowded', (_t, f) => f.closestDistance < 13)
        .inverter().condition('at a meal', (_t, f) => f.isHungry && f.food !== undefined).end()
        .effect('edge away', (_t, f) => steerTo(f, f.closest as Flier, -170))
      .end()
      .success('room enough')
    .end()
    .reactiveSelector('needs')
      .guard('hungry', (_t, f) => f.isHungry)
        .reactiveSelector('feed')
          .reactiveSequence()
            .condition('at food', (_t, f) => f.food !== undefined && distance(f, f.food) < 16)
            .do('eat', (_t, f, agent) => eat(f, agent.delta))
          .end()
          .sequence()
            .condition('sees food', (_t, f) => f.food !== undefined)
            .effect('fly to it', (_t, f) => steerTo(f, f.food as Food, 300))
            .effect('slow for landing', (_t, f) => throttle(f, -2.5))
          .end()
          .sequence()
            .condition('sees a diner', (_t, f) => f.diner !== undefined)
            .effect('join it', (_t, f) => steerTo(f, f.diner as Flier, 160))
          .end()
          .effect('forage', (_t, f, agent) => wander(f, agent, 1400))
        .end()
      .end()
      .cooldown(8)
        .sequence('digest')
          .condition('full', (_t, f) => f.hunger < 0.02)
          .wait([0.3, 1], 'glide')
        .end()
      .end()
      .selector('company')
        .sequence()
          .condition('alone', (_t, f) => f.neighbours === 0)
          .effect('look for others', (_t, f, agent) => wander(f, agent, 700))
        .end()
        .sequence()
          .condition('at the fringe', (_t, f) => distance(f, f.centre) > 9)
          .effect('close up', (_t, f) => steerTo(f, f.centre, 70))
          .effect('fall in', (_t, f) => align(f, 2))
        .end()
        .effect('keep formation', (_t, f) => align(f, 4))
      .end()
    .end()
    .selector('pace')
      .sequence().condition('too fast', (_t, f) => speedSquared(f) > 95 ** 2).effect('brake', (_t, f) => throttle(f, -3)).end()
      .sequence().condition('too slow', (_t, f) => speedSquared(f) < 60 ** 2).effect('flap', (_t, f) => throttle(f, 1.5)).end()
      .success('cruise')
    .end()
  .end()
  .build();
