import { contenderNamed } from '../contenders.js';
import { isolated } from '../isolate.js';
import { median, millisecondsOf } from '../measure.js';
import { retainedBytes } from '../memory.js';
import { type Context, newContext, randomTree } from '../random-trees.js';
import { printTable, type Settings } from '../report.js';

const contextsFor = (count: number): Context[] => Array.from({ length: count }, (_, index) => newContext(index));

export async function bytesPerAgent(name: string, seed: number): Promise<number> {
  const contender = await contenderNamed(name);
  const root = randomTree(seed, 30);
  const tree = contender.build(root, contender.leaves(root));
  const contexts = contextsFor(name === 'mistreevous' ? 2000 : 100_000);
  const agents = contexts.map((): unknown => null);
  const fill = () =>
    contexts.forEach((context, index) => {
      agents[index] = contender.spawn(tree, context);
      for (let frame = 1; frame < 4; frame++) contender.tick(agents[index], frame / 60, context);
    });
  return retainedBytes(() => [fill(), agents]) / agents.length;
}

/** Milliseconds the first time, with nothing warm, and the median of later times. */
export async function buildAndSpawn(name: string, seed: number): Promise<number[]> {
  const contender = await contenderNamed(name);
  const root = randomTree(seed, 60);
  const leaves = contender.leaves(root);
  const contexts = contextsFor(1000);
  const once = () => {
    const tree = contender.build(root, leaves);
    return contexts.map((context) => contender.spawn(tree, context));
  };
  const times = Array.from({ length: 22 }, () => millisecondsOf(once));
  return [times[0], median(times.slice(1))];
}

export function report({ seeds: [seed] }: Settings): void {
  const rows = ['Tickwood', 'behavior3js', 'behaviortree', 'mistreevous'].map((name): [string, ...number[]] => [
    name,
    isolated(import.meta.url, bytesPerAgent, [name, seed]),
    ...isolated(import.meta.url, buildAndSpawn, [name, seed]),
  ]);
  const ratios = [
    'mistreevous / Tickwood',
    ...[1, 2, 3].map((column) => Number(rows[3][column]) / Number(rows[0][column])),
  ];
  const head = ['', 'bytes per agent, 30 nodes', 'build 60 nodes and spawn 1,000: first time, ms', 'later times, ms'];
  printTable('Memory, building and spawning', head, [...rows, ratios]);
}
