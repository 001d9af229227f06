import { runnerOf } from '../contenders/tickwood.js';
import { libraryOf, OTHER_BUILD } from '../contenders.js';
import { isolated } from '../isolate.js';
import { type Timing, timeAndCheck } from '../measure.js';
import type { Settings } from '../report.js';
import { newSoldier, soldierMachine, soldierTree } from '../soldier.js';
import { compare, printRatios } from './core.js';

const BY_HAND = 'hand-written state machine';

export function time(name: string, workload: string): Timing {
  const agents = Number.parseInt(workload, 10);
  if (name === BY_HAND)
    return timeAndCheck(
      { spawn: () => soldierMachine, tick: (run, now, soldier) => run(now, soldier) },
      [],
      agents,
      newSoldier,
    );
  const tree = soldierTree(libraryOf(name), { engine: name.includes('interpreted') ? 'interpreted' : 'auto' });
  return timeAndCheck(runnerOf(name.includes('crowd') ? 'crowd' : 'tick'), [tree], agents, newSoldier);
}

export async function report(settings: Settings): Promise<void> {
  const names = [BY_HAND, 'Tickwood', 'Tickwood, crowd', 'Tickwood, interpreted', ...OTHER_BUILD];
  const title = 'Reactive composites, guards, tasks and timers';
  const times = await compare(title, names, ['250 agents', '2000 agents'], settings, (name, workload) =>
    isolated(import.meta.url, time, [name, workload]),
  );
  printRatios(title, times, [['Tickwood', BY_HAND]]);
}
