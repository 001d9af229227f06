import { guardTree, newGuard, type Yard } from './guards.js';

const yard: Yard = {
  barrels: [],
  report: (time, guard, what) => console.log(`${time.toFixed(1)} ${guard.name} ${what}`),
};
const guards = guardTree.createCrowd({ seed: 1 });
guards.add(newGuard('west', yard, { x: 0, y: 0 }, 120, 240));
guards.add(newGuard('east', yard, { x: 600, y: 0 }, 120, 240));

for (let frame = 1; frame <= 110; frame++) {
  if (frame === 40) yard.barrels.push({ x: 220, y: 100 });
  guards.advance(0.1);
}
