// Draws the flock in the terminal for ten seconds. Piped into something else, it skips the waiting and draws once.
import { setTimeout as sleep } from 'node:timers/promises';
import type { NodeDefinition } from 'tickwood';
import type { Point } from '../geometry.js';
import { flierTree } from './flier.js';
import { Sky } from './sky.js';

const FRAMES = 600;
const { isTTY, columns, rows } = process.stdout;
const width = Math.min(110, columns || 80) - 2;
const height = Math.max(5, Math.min(36, rows || 26) - 6);

const sizeOf = ({ children }: NodeDefinition): number => children.reduce((sum, child) => sum + sizeOf(child), 1);
const tint = (colour: number, text: string): string =>
  isTTY && !process.env.NO_COLOR ? `\x1b[${colour}m${text}\x1b[0m` : text;

function picture(sky: Sky): string[] {
  const grid = Array.from({ length: height }, () => new Array<string>(width).fill(' '));
  const plot = ({ x, y }: Point, mark: string): void => {
    grid[Math.round((y / sky.bounds.y) * (height - 1))][Math.round((x / sky.bounds.x) * (width - 1))] = mark;
  };
  for (const flier of sky.fliers) {
    const arrow = '→↘↓↙←↖↑↗'[Math.round((Math.atan2(flier.velocity.y, flier.velocity.x) * 4) / Math.PI) & 7];
    plot(flier, flier.isEating ? tint(32, 'o') : tint(flier.isHungry ? 33 : 36, arrow));
  }
  for (const food of sky.food) plot(food, tint(35, '@'));
  return [`┌${'─'.repeat(width)}┐`, ...grid.map((row) => `│${row.join('')}│`), `└${'─'.repeat(width)}┘`];
}

const sky = new Sky({ x: 960, y: 540 }, 300, 1);
const times: number[] = [];
let linesDrawn = 0;
for (let frame = 1; frame <= FRAMES; frame++) {
  sky.step(1 / 60);
  times.push(sky.treeMilliseconds);
  if (frame % (isTTY ? 2 : FRAMES)) continue;
  const median = [...times].sort((one, other) => one - other)[times.length >> 1];
  const lines = [
    ...picture(sky),
    `${sky.fliers.length} fliers share a tree of ${sizeOf(flierTree.root)} nodes. @ food, o eating; ${sky.meals} meals so far.`,
    `Trees: ${median.toFixed(3)} ms per frame, leaves included (median of ${frame} frames).`,
  ];
  process.stdout.write(
    `${linesDrawn ? `\x1b[${linesDrawn}A` : ''}${lines.map((line) => `${line}${isTTY ? '\x1b[K' : ''}\n`).join('')}`,
  );
  linesDrawn = lines.length;
  if (isTTY) await sleep(1000 / 30);
}
