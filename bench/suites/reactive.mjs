import { contenderNamed } from '../contenders.mjs';
import { isolated } from '../isolate.mjs';
import { timeAndCheck } from '../measure.mjs';
import { printTable } from '../report.mjs';
import { newSoldier, soldierMachine, soldierTree } from '../soldier.mjs';
import { compare } from './core.mjs';

const BY_HAND = 'hand-written state machine';

export async function time(name, workload) {
  const agents = Number.parseInt(workload, 10);
  if (name === BY_HAND) {
    return timeAndCheck(
      { spawn: () => soldierMachine, tick: (run, now, soldier) => run(now, soldier) },
      [],
      agents,
      newSoldier,
    );
  }
  const tree = soldierTree({ engine: name.includes('interpreted') ? 'interpreted' : 'auto' });
  return timeAndCheck(await contenderNamed(name), [tree], agents, newSoldier);
}

export async function report({ seeds }) {
  const names = [BY_HAND, 'Tickwood', 'Tickwood, crowd', 'Tickwood, interpreted'];
  const workloads = ['250 agents', '2000 agents'];
  const title = 'Reactive composites, guards, tasks and timers';
  const times = await compare(title, names, workloads, seeds, (...args) => isolated(import.meta.url, 'time', args));
  const ratios = times.Tickwood.map((ours, column) => ours / times[BY_HAND][column]);
  printTable(`${title}: ratio of time`, ['', ...workloads], [[`Tickwood / ${BY_HAND}`, ...ratios]]);
}
