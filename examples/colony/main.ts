// Saves 1,000 villagers, and loads them into a patched game that does not have their old tree.
import type { Crowd } from 'tickwood';
import { foundColony, release, type Seat, type Villager, villagerTree } from './colony.js';

function play(crowd: Crowd<Villager>, seconds: number): void {
  for (let frame = 0; frame < seconds * 10; frame++) crowd.advance(0.1);
}

function playAndSave(): string {
  const villagers = foundColony(1000);
  const crowd = villagerTree(false).createCrowd({ seed: 1 });
  for (const villager of villagers) crowd.add(villager);
  play(crowd, 30);
  const { colony } = villagers[0];
  return JSON.stringify({ colony, villagers: villagers.map(({ colony: _, ...own }) => own), minds: crowd.snapshot() });
}

const save = JSON.parse(playAndSave());
const contexts: Villager[] = save.villagers.map((own: Villager) => ({ ...own, colony: save.colony }));
const taken = (): number => save.colony.seats.filter(({ takenBy }: Seat) => takenBy !== null).length;
console.log(`saved with ${taken()} seats taken`);

let benches = 0;
const crowd = villagerTree(true).createCrowd({
  snapshot: save.minds,
  contexts,
  migrate: true,
  // The bench's `stop` has gone with its node, so the patch does its work.
  onDrop({ name, state }) {
    if (name !== 'on the bench') return;
    release(state as Seat);
    benches++;
  },
});
console.log(`loaded with ${taken()} still at the table, and ${benches} benches given back`);

play(crowd, 30);
for (const [agent] of crowd) crowd.remove(agent);
console.log(`after everyone has left: ${taken()} seats taken`);
console.log(`gifts paid: ${contexts.reduce((sum, { gifts }) => sum + gifts, 0)}`);
