import type { Agent } from 'tickwood';
import { type Arena, type Boss, bossTree } from '../../examples/boss/boss.js';
import { BossMachine } from '../boss-machine.js';
import { isolated } from '../isolate.js';
import { checksumOf, type Frame, nanosecondsPerTick, runFrames, type Timing } from '../measure.js';
import { randomStream } from '../random-trees.js';
import type { Settings } from '../report.js';
import { compare, printRatios } from './core.js';

const BY_HAND = 'hand-written state machine';
const CHECKED_FRAMES = 6000;

/** One boss against a hero who strikes and steps away every second or two. A boss that has died comes back. */
class Duel implements Arena {
  readonly hero = { x: 0.5, y: 0.5, health: 0, attackers: 0 };
  readonly boss: Boss;
  readonly rhythm: number;
  nextBlow: number;
  sum = 0;

  constructor(index: number) {
    const random = randomStream(index);
    this.boss = { name: 'boss', arena: this, x: 6.5, y: 0.5, health: 1 + random(100), target: undefined };
    this.rhythm = 70 + random(60);
    this.nextBlow = 1 + random(this.rhythm);
  }

  summon(): void {
    this.sum++;
  }

  report(time: number, _fighter: unknown, what: string): void {
    this.sum = (this.sum * 3 + what.length + Math.round(time * 60)) & 0xfffffff;
  }

  /** Returns whether the hero has hit the boss in this frame. */
  play(frame: number): boolean {
    if (frame < this.nextBlow) return false;
    this.nextBlow = frame + this.rhythm;
    this.boss.health = this.boss.health > 0 ? this.boss.health - 6 : 100;
    this.hero.x = this.boss.x + (frame % 7) - 3;
    return true;
  }
}

function frameOf(name: string, duels: readonly Duel[]): Frame {
  if (name === BY_HAND) {
    const machines = duels.map(() => new BossMachine());
    return (frame) => {
      for (let i = 0; i < duels.length; i++) {
        if (duels[i].play(frame)) machines[i].isHit = true;
        machines[i].tick(frame / 60, duels[i].boss);
      }
    };
  }
  const crowd = bossTree.createCrowd();
  const agents = duels.map(
    ({ boss }): Agent<Boss> => (name.includes('crowd') ? crowd.add(boss) : bossTree.createAgent()),
  );
  if (name.includes('crowd')) {
    return (frame) => {
      for (let i = 0; i < duels.length; i++) if (duels[i].play(frame)) agents[i].send('hit');
      crowd.tick(frame / 60);
    };
  }
  return (frame) => {
    for (let i = 0; i < duels.length; i++) {
      if (duels[i].play(frame)) agents[i].send('hit');
      agents[i].tick(frame / 60, duels[i].boss);
    }
  };
}

export function time(name: string, workload: string): Timing {
  const count = Number.parseInt(workload, 10);
  const duelsOf = (): Duel[] => Array.from({ length: count }, (_, index) => new Duel(index));
  const nanoseconds = nanosecondsPerTick(frameOf(name, duelsOf()), count);
  const checked = duelsOf();
  runFrames(frameOf(name, checked), 1, CHECKED_FRAMES);
  return { nanoseconds, checksum: checksumOf(checked) };
}

export async function report(settings: Settings): Promise<void> {
  const title = "The example's boss, at 60 frames a second";
  const times = await compare(
    title,
    [BY_HAND, 'Tickwood', 'Tickwood, crowd'],
    ['250 agents', '2000 agents'],
    settings,
    (name, workload) => isolated(import.meta.url, time, [name, workload]),
  );
  printRatios(title, times, [
    ['Tickwood', BY_HAND],
    ['Tickwood, crowd', BY_HAND],
  ]);
}
