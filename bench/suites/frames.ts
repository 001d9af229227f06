import { execFileSync } from 'node:child_process';
import { contenderNamed } from '../contenders.js';
import { isolated } from '../isolate.js';
import { median, millisecondsOf, populate, workloadOf } from '../measure.js';
import { newContext } from '../random-trees.js';
import { printTable, type Settings } from '../report.js';
import { WORKLOADS } from '../workloads.js';

const FRAMES = 400;

/** The milliseconds of each frame from a cold start. It pauses between frames, as a game does. */
export async function coldFrames(name: string, workload: string, seed: number): Promise<number[]> {
  const contender = await contenderNamed(name);
  const { agents, trees } = workloadOf(workload, seed);
  const { frame } = populate(
    contender,
    trees.map((root) => contender.build(root, contender.leaves(root))),
    agents,
    newContext,
  );
  const times: number[] = [];
  for (let now = 1; now <= FRAMES; now++) {
    times.push(millisecondsOf(() => frame(now)));
    await new Promise((resume) => setTimeout(resume, 4));
  }
  return times;
}

export function report({ seeds, workloadsOf }: Settings): void {
  const rows = workloadsOf([...Object.keys(WORKLOADS), '500 agents, 5,000 nodes']).flatMap((workload) =>
    Object.entries({ default: 'Tickwood', interpreted: 'Tickwood, interpreted' }).map(([label, name]) => {
      const runs = seeds.map((seed) => isolated(import.meta.url, coldFrames, [name, workload, seed]));
      const typical = (measure: (times: number[]) => number): number => median(runs.map(measure));
      return [
        `${workload}: ${label}`,
        typical((times) => times[0]),
        typical((times) => times.slice(0, 100).reduce((sum, time) => sum + time) / 100),
        Math.max(...runs.flatMap((times) => times.slice(1))),
      ];
    }),
  );
  const head = ['', 'first frame', 'mean of the first 100', `worst of frames 2 to ${FRAMES}`];
  printTable('Frames from a cold start, the switch to generated code included: milliseconds', head, rows);

  const flock = execFileSync(process.execPath, ['examples/run.mjs', 'examples/flock/terminal.ts'], {
    encoding: 'utf8',
  });
  console.log(`\n## The flock of npm start\n\n${flock.trimEnd().split('\n').slice(-2).join('\n')}`);
}
