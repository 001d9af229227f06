import { writeFileSync } from 'node:fs';
import { chartOf } from '../chart.js';
import { CONTENDERS, contenderNamed, OTHER_BUILD } from '../contenders.js';
import { isolated } from '../isolate.js';
import { type Timing, timeWorkload } from '../measure.js';
import { geometricMean, printTable, requireSameWork, type Settings } from '../report.js';
import { WORKLOADS } from '../workloads.js';

/** Each contender's nanoseconds, by workload. */
export type Times = Readonly<Record<string, readonly number[]>>;

type TimeOne = (contender: string, workload: string, seed: number) => Timing | Promise<Timing>;

export async function time(contender: string, workload: string, seed: number): Promise<Timing> {
  return timeWorkload(await contenderNamed(contender), workload, seed);
}

const inOwnProcess: TimeOne = (...args) => isolated(import.meta.url, time, args);

/** Prints and returns the times, each the geometric mean over the seeds' trees. */
export async function compare(
  title: string,
  allContenders: readonly string[],
  allWorkloads: readonly string[],
  { seeds, contendersOf, workloadsOf }: Settings,
  timeOne = inOwnProcess,
): Promise<Times> {
  const [contenders, workloads] = [contendersOf(allContenders), workloadsOf(allWorkloads)];
  const samples = contenders.map(() => workloads.map((): number[] => []));
  for (const [column, workload] of workloads.entries()) {
    for (const seed of seeds) {
      const results: Timing[] = [];
      for (const contender of contenders) results.push(await timeOne(contender, workload, seed));
      requireSameWork(workload, results);
      for (const [row, { nanoseconds }] of results.entries()) samples[row][column].push(nanoseconds);
    }
  }
  const times = Object.fromEntries(contenders.map((name, row) => [name, samples[row].map(geometricMean)]));
  const rows = Object.entries(times).map(([name, row]) => [name, ...row, geometricMean(row)]);
  printTable(`${title}: nanoseconds per agent tick, with equal checksums`, ['', ...workloads, 'geometric mean'], rows);
  return times;
}

const PAIRS = [
  ['behavior3js', 'Tickwood'],
  ['behavior3js', 'Tickwood, interpreted'],
  ['Tickwood', 'hand-written'],
  ['Tickwood', 'hand-written, calling the leaves'],
];

/** Prints the ratio of each pair that was measured, and of each build to the one beside it. */
export function printRatios(title: string, times: Times, pairs = PAIRS): void {
  const builds = OTHER_BUILD.map((other) => [other.replace(', other build', ''), other]);
  const rows = [...pairs, ...builds]
    .filter(([over, under]) => times[over] && times[under])
    .map(([over, under]) => {
      const ratios = times[over].map((taken, column) => taken / times[under][column]);
      return [`${over} / ${under}`, geometricMean(ratios), Math.min(...ratios), Math.max(...ratios)];
    });
  printTable(`${title}: ratios of time`, ['', 'geometric mean', 'least', 'greatest'], rows);
}

export async function report(settings: Settings): Promise<void> {
  const times = await compare('Node', [...Object.keys(CONTENDERS), ...OTHER_BUILD], Object.keys(WORKLOADS), settings);
  printRatios('Node', times);
  if (!settings.chart) return;
  const charted = ['hand-written', 'Tickwood', 'Tickwood, interpreted', 'behavior3js', 'behaviortree', 'mistreevous'];
  const means = charted.map((name): [string, number] => [name, geometricMean(times[name])]);
  writeFileSync(settings.chart, chartOf('Agent ticks per millisecond (geometric mean over the workloads)', means));
}
