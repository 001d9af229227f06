import { contenderNamed } from '../contenders.mjs';
import { isolated } from '../isolate.mjs';
import { median, millisecondsOf } from '../measure.mjs';
import { retainedBytes } from '../memory.mjs';
import { printTable } from '../report.mjs';
import { newContext, randomTree } from '../workloads.mjs';

const contextsFor = (count) => Array.from({ length: count }, (_, index) => newContext(index));

export async function bytesPerAgent(name, seed) {
  const contender = await contenderNamed(name);
  const root = randomTree(seed, 30);
  const tree = contender.build(root, contender.leaves(root));
  const contexts = contextsFor(name === 'mistreevous' ? 2000 : 100_000);
  const agents = contexts.map(() => null);
  const fill = () =>
    contexts.forEach((context, index) => {
      agents[index] = contender.spawn(tree, context);
      for (let frame = 1; frame < 4; frame++) contender.tick(agents[index], frame / 60, context);
    });
  return retainedBytes(() => fill() ?? agents) / agents.length;
}

/** Milliseconds the first time, with nothing warm, and the median of later times. */
export async function buildAndSpawn(name, seed) {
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

export function report({ seeds: [seed] }) {
  const rows = ['Tickwood', 'behavior3js', 'behaviortree', 'mistreevous'].map((name) => [
    name,
    isolated(import.meta.url, 'bytesPerAgent', [name, seed]),
    ...isolated(import.meta.url, 'buildAndSpawn', [name, seed]),
  ]);
  const ratios = ['mistreevous / Tickwood', ...[1, 2, 3].map((column) => rows[3][column] / rows[0][column])];
  const head = ['', 'bytes per agent, 30 nodes', 'build 60 nodes and spawn 1,000: first time, ms', 'later times, ms'];
  printTable('Memory, building and spawning', head, [...rows, ratios]);
}
