// A hero who stands still and strikes every 1.7 seconds.
import { type Arena, type Boss, bossTree, hit, minionTree } from './boss.js';

const minions = minionTree.createCrowd({ seed: 1 });
const arena: Arena = {
  hero: { x: 0, y: 0, health: 500, attackers: 0 },
  summon: ({ x, y }) => minions.add({ name: `minion ${minions.size + 1}`, arena, x: x + 4, y: y + minions.size }),
  report: (time, { name }, what) => console.log(`${time.toFixed(2)} ${name} ${what}`),
};
const boss: Boss = { name: 'boss', arena, x: 6, y: 0, health: 100, target: undefined };
const agent = bossTree.createAgent();

for (let frame = 1; frame <= 30 * 60; frame++) {
  if (frame % 102 === 0 && boss.health > 0) hit(boss, agent, 6);
  agent.advance(1 / 60, boss);
  minions.advance(1 / 60);
}
