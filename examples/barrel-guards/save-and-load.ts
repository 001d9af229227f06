// Saves a guard in mid-patrol, and goes on from that file in another process.
//   save FILE: plays the first half and saves.   load FILE: plays the second half.   No arguments: plays both.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Snapshot } from 'tickwood';
import { guardTree, newGuard, type Yard } from './guards.js';

interface SavedGame {
  x: number;
  y: number;
  brain: Snapshot;
}

const [mode, file] = process.argv.slice(2);
const saved: SavedGame | undefined = mode === 'load' ? JSON.parse(readFileSync(file, 'utf8')) : undefined;

const yard: Yard = { barrels: [], report: (time, _guard, what) => console.log(`${time.toFixed(1)} ${what}`) };
const guard = newGuard('west', yard, { x: 0, y: 0 }, 120, 240);
// A snapshot holds the agent's mind. Where its body stands is the game's to save.
if (saved) Object.assign(guard, { x: saved.x, y: saved.y });
const agent = guardTree.createAgent(saved ? { snapshot: saved.brain } : { seed: 1 });

for (let frame = saved ? 51 : 1; frame <= (mode === 'save' ? 50 : 200); frame++) {
  if (frame === 80) yard.barrels.push({ x: 60, y: 300 });
  agent.advance(0.1, guard);
}
if (mode === 'save')
  writeFileSync(file, JSON.stringify({ x: guard.x, y: guard.y, brain: agent.snapshot() } satisfies SavedGame));
