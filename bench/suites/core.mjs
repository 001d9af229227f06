import { writeFileSync } from 'node:fs';
import { chartOf } from '../chart.mjs';
import { CONTENDERS, contenderNamed } from '../contenders.mjs';
import { isolated } from '../isolate.mjs';
import { timeWorkload } from '../measure.mjs';
import { geometricMean, printTable, requireSameWork } from '../report.mjs';
import { WORKLOADS } from '../workloads.mjs';

export async function time(contender, workload, seed) {
  return timeWorkload(await contenderNamed(contender), workload, seed);
}

const inOwnProcess = (...args) => isolated(import.meta.url, 'time', args);

/** Prints and returns each contender's nanoseconds by workload, each the geometric mean over the seeds' trees. */
export async function compare(title, contenders, workloads, seeds, timeOne = inOwnProcess) {
  const samples = contenders.map(() => workloads.map(() => []));
  for (const [column, workload] of workloads.entries()) {
    for (const seed of seeds) {
      const results = [];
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

export function printRatios(title, times) {
  const pairs = [
    ['behavior3js', 'Tickwood'],
    ['behavior3js', 'Tickwood, interpreted'],
    ['Tickwood', 'hand-written'],
    ['Tickwood', 'hand-written, calling the leaves'],
  ];
  const rows = pairs.map(([over, under]) => {
    const ratios = times[over].map((time, column) => time / times[under][column]);
    return [`${over} / ${under}`, geometricMean(ratios), Math.min(...ratios), Math.max(...ratios)];
  });
  printTable(`${title}: ratios of time`, ['', 'geometric mean', 'least', 'greatest'], rows);
}

export async function report({ seeds, chart }) {
  const times = await compare('Node', Object.keys(CONTENDERS), Object.keys(WORKLOADS), seeds);
  printRatios('Node', times);
  if (!chart) return;
  const charted = ['hand-written', 'Tickwood', 'Tickwood, interpreted', 'behavior3js', 'behaviortree', 'mistreevous'];
  const means = charted.map((name) => [name, geometricMean(times[name])]);
  writeFileSync(chart, chartOf('Agent ticks per millisecond (geometric mean of four workloads)', means));
}
