// The world that the fliers live in: their senses, their movement and their food.
import type { Agent, Crowd } from 'tickwood';
import { distance, nearest, type Point } from '../geometry.js';
import { type Flier, type Food, flierTree } from './flier.js';

const NEIGHBOURHOOD = 40;
const FOOD_SIGHT = 150;
const LEAST_FOOD = 4;

export class Sky {
  readonly bounds: Point;
  readonly agents = new Map<Flier, Agent<Flier>>();
  readonly fliers: Flier[] = [];
  food: Food[] = [];
  meals = 0;
  /** How long the last frame's trees took, their leaves included. */
  treeMilliseconds = 0;
  readonly crowd: Crowd<Flier>;
  readonly #cells: Flier[][];
  readonly #columns: number;
  readonly #random: () => number;

  constructor(bounds: Point, count: number, seed?: number) {
    this.bounds = bounds;
    this.crowd = flierTree.createCrowd({ seed });
    // A spare agent is a handy seeded stream of numbers.
    const dice = flierTree.createAgent({ seed });
    this.#random = () => dice.random();
    this.#columns = Math.ceil(bounds.x / NEIGHBOURHOOD) + 3;
    this.#cells = Array.from({ length: this.#columns * (Math.ceil(bounds.y / NEIGHBOURHOOD) + 3) }, () => []);
    for (let i = 0; i < count; i++) this.#hatch();
  }

  dropFood({ x, y }: Point): void {
    this.food.push({ x, y, amount: 25 });
  }

  step(seconds: number): void {
    this.food = this.food.filter(({ amount }) => amount > 0);
    while (this.food.length < LEAST_FOOD) this.dropFood(this.#somewhere());
    for (const cell of this.#cells) cell.length = 0;
    for (const flier of this.fliers) this.#cells[this.#cellOf(flier)].push(flier);
    for (const flier of this.fliers) this.#sense(flier);
    for (const flier of this.fliers) flier.isEating = false;

    const began = performance.now();
    this.crowd.advance(seconds);
    this.treeMilliseconds = performance.now() - began;

    for (const flier of this.fliers) this.#move(flier, seconds);
  }

  #somewhere(): Point {
    return { x: this.bounds.x * (0.1 + 0.8 * this.#random()), y: this.bounds.y * (0.1 + 0.8 * this.#random()) };
  }

  #hatch(): void {
    const angle = this.#random() * 2 * Math.PI;
    const { x, y } = this.#somewhere();
    const flier: Flier = {
      x,
      y,
      bounds: this.bounds,
      velocity: { x: 70 * Math.cos(angle), y: 70 * Math.sin(angle) },
      push: { x: 0, y: 0 },
      hunger: this.#random(),
      isHungry: false,
      isEating: false,
      neighbours: 0,
      centre: { x, y },
      heading: { x: 0, y: 0 },
      closest: undefined,
      closestDistance: Infinity,
      diner: undefined,
      food: undefined,
    };
    this.fliers.push(flier);
    this.agents.set(flier, this.crowd.add(flier));
  }

  #cellOf({ x, y }: Point): number {
    return (Math.floor(y / NEIGHBOURHOOD) + 1) * this.#columns + Math.floor(x / NEIGHBOURHOOD) + 1;
  }

  #sense(flier: Flier): void {
    const { centre, heading } = flier;
    centre.x = centre.y = heading.x = heading.y = flier.neighbours = 0;
    flier.closest = flier.diner = undefined;
    flier.closestDistance = Infinity;
    const home = this.#cellOf(flier);
    for (let around = 0; around < 9; around++) {
      for (const other of this.#cells[home + (Math.floor(around / 3) - 1) * this.#columns + (around % 3) - 1]) {
        const away = distance(flier, other);
        if (other === flier || away > NEIGHBOURHOOD) continue;
        const share = 1 / ++flier.neighbours;
        centre.x += (other.x - centre.x) * share;
        centre.y += (other.y - centre.y) * share;
        heading.x += (other.velocity.x - heading.x) * share;
        heading.y += (other.velocity.y - heading.y) * share;
        if (other.isEating) flier.diner = other;
        if (away < flier.closestDistance) flier.closest = other;
        flier.closestDistance = Math.min(away, flier.closestDistance);
      }
    }
    flier.food = nearest(flier, this.food, FOOD_SIGHT);
  }

  #move(flier: Flier, seconds: number): void {
    const { velocity, push } = flier;
    velocity.x += push.x * seconds;
    velocity.y += push.y * seconds;
    push.x = push.y = 0;
    flier.x = Math.max(0, Math.min(this.bounds.x, flier.x + velocity.x * seconds));
    flier.y = Math.max(0, Math.min(this.bounds.y, flier.y + velocity.y * seconds));
    if (flier.isHungry && flier.hunger === 0) this.meals++;
    flier.isHungry = flier.hunger > (flier.isHungry ? 0 : 1);
    if (!flier.isEating) flier.hunger += 0.04 * seconds;
  }
}
