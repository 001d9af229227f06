// A village with no picture, to be watched from the studio: node examples/run.mjs examples/studio/village.ts ADDRESS
import type { TaskHooks } from 'tickwood';
import { attach } from 'tickwood/attach';
import { loadTree } from 'tickwood/node';

interface Villager {
  x: number;
  hunger: number;
  sheaves: number;
  says: string;
}

const STEP = 1 / 30;

const walkTo = (goal: number): TaskHooks<Villager> => ({
  update(_time, villager, _state, agent) {
    const left = goal - villager.x;
    villager.x += Math.sign(left) * Math.min(Math.abs(left), 2 * agent.delta);
    return Math.abs(left) < 0.01 ? 'success' : 'running';
  },
});

const tree = loadTree<Villager>(new URL('trees/villager.json', import.meta.url), {
  walkTo,
  hungerAbove: (limit: number) => (_time, villager) => villager.hunger > limit,
  hasHarvest: (_time, villager) => villager.sheaves > 0,
  eat: (_time, villager) => Object.assign(villager, { hunger: 0, says: 'Mmm' }),
  store: (_time, villager) => villager.sheaves++,
  sell: (_time, villager) => Object.assign(villager, { sheaves: 0, says: 'Sold!' }),
  whistle: (_time, villager) => Object.assign(villager, { says: '♪' }),
});

const newVillager = (index: number): Villager => ({ x: index % 12, hunger: (index * 0.37) % 8, sheaves: 0, says: '' });
const miller = newVillager(0);
const agent = tree.createAgent();
const crowd = tree.createCrowd();
for (let index = 1; index <= 200; index++) crowd.add(newVillager(index));

attach(process.argv[2], { miller: { agent, context: miller }, villagers: crowd }, { name: 'Village' });

let frames = 0;
setInterval(() => {
  if (++frames % 600 === 0) for (const listener of [agent, crowd]) listener.send('bell');
  for (const [, villager] of [[agent, miller] as const, ...crowd]) villager.hunger += 0.3 * STEP;
  agent.advance(STEP, miller);
  crowd.advance(STEP);
}, 1000 * STEP);
