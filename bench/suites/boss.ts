import { type Boss, bossMachine, bossTree, isHitAt, newBoss } from '../boss.js';
import { isolated } from '../isolate.js';
import { checksumOf, type Frame, nanosecondsPerTick, runFrames, type Timing } from '../measure.js';
import type { Settings } from '../report.js';
import { compare, printRatios } from './core.js';

const BY_HAND = 'hand-written state machine';
const CHECKED_FRAMES = 2000;

function framesOf(name: string): (bosses: readonly Boss[]) => Frame {
  if (name === BY_HAND) {
    return (bosses) => (now) => {
      for (let i = 0; i < bosses.length; i++) {
        if (isHitAt(now, bosses[i])) bosses[i].isHit = true;
        bossMachine(now, bosses[i]);
      }
    };
  }
  const tree = bossTree({ engine: name.includes('interpreted') ? 'interpreted' : 'auto' });
  return (bosses) => {
    const crowd = name.includes('crowd') ? tree.createCrowd() : undefined;
    const agents = bosses.map((boss) => crowd?.add(boss) ?? tree.createAgent());
    if (crowd) {
      return (now) => {
        for (let i = 0; i < bosses.length; i++) if (isHitAt(now, bosses[i])) agents[i].send('hit');
        crowd.tick(now);
      };
    }
    return (now) => {
      for (let i = 0; i < bosses.length; i++) {
        if (isHitAt(now, bosses[i])) agents[i].send('hit');
        agents[i].tick(now, bosses[i]);
      }
    };
  };
}

export function time(name: string, workload: string): Timing {
  const count = Number.parseInt(workload, 10);
  const frameOf = framesOf(name);
  const [timed, checked] = [1, 2].map(() => Array.from({ length: count }, (_, index) => newBoss(index)));
  const nanoseconds = nanosecondsPerTick(frameOf(timed), count);
  runFrames(frameOf(checked), 1, CHECKED_FRAMES);
  return { nanoseconds, checksum: checksumOf(checked) };
}

export async function report(settings: Settings): Promise<void> {
  const names = [BY_HAND, 'Tickwood', 'Tickwood, crowd', 'Tickwood, interpreted'];
  const title = 'A boss with events, wind-ups, a service and phases';
  const times = await compare(title, names, ['250 agents', '2000 agents'], settings, (name, workload) =>
    isolated(import.meta.url, time, [name, workload]),
  );
  printRatios(title, times, [
    ['Tickwood', BY_HAND],
    ['Tickwood, crowd', BY_HAND],
  ]);
}
