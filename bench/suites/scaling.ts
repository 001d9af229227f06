import * as tickwood from 'tickwood';
import { type BehaviorTree, BehaviorTreeBuilder, type UncheckedBuilder } from 'tickwood';
import { fromBt, fromJSON, toJSON } from 'tickwood/formats';
import { toMermaid, toSVG, toText } from 'tickwood/inspect';
import { isolated } from '../isolate.js';
import { median, millisecondsOf } from '../measure.js';
import { retainedBytes } from '../memory.js';
import { printTable } from '../report.js';
import { newSoldier, soldierTree } from '../soldier.js';

const MOST_NODES = 50_000;
const ENGINES = ['interpreted', 'compiled'] as const;

type Engine = (typeof ENGINES)[number];
type Costs = Record<string, number>;

/** The median milliseconds of `action` once it is warm. */
function typical(action: () => unknown): number {
  const times: number[] = [];
  for (const until = performance.now() + 250; times.length < 5 || performance.now() < until; )
    times.push(millisecondsOf(action));
  return median(times);
}

/** Costs per agent. */
export function byAgents(engine: Engine, count: number): Costs {
  const tree = soldierTree(tickwood, { engine });
  const soldiers = Array.from({ length: count }, (_, index) => newSoldier(index));
  const spawn = () => soldiers.map(() => tree.createAgent());
  const agents = spawn();
  const each = (action: () => unknown): number => (typical(action) * 1e6) / count;
  const tickAll = () => {
    for (let i = 0; i < count; i++) agents[i].advance(1, soldiers[i]);
  };
  const costs = {
    'spawn, ns': each(spawn),
    'tick, ns': each(tickAll),
    'save, ns': each(() => agents.map((agent) => agent.snapshot())),
  };
  const snapshots = agents.map((agent) => agent.snapshot());
  return {
    ...costs,
    'load, ns': each(() => snapshots.map((snapshot) => tree.createAgent({ snapshot }))),
    'reset, ns': each(() => agents.map((agent, index) => agent.reset(soldiers[index]))),
    'memory, bytes': retainedBytes(spawn) / count,
  };
}

const LEAVES = { check: () => true, work: { update: () => 'running' as const } };

/** Branches of five nodes that all run at once, so that ticking and saving have every node to visit. */
function wideTree(nodes: number, engine?: Engine): BehaviorTree {
  return new BehaviorTreeBuilder()
    .parallel()
    .each(Array(nodes / 5).keys(), (b) =>
      b
        .reactiveSequence()
        .condition('check', LEAVES.check)
        .timeout(1e9)
        .repeat(2)
        .task('work', LEAVES.work)
        .end()
        .end()
        .end(),
    )
    .end()
    .build({ engine });
}

/** Costs per node. Smaller trees come in more copies, so that each size asks the same of the processor's caches. */
export function byNodes(engine: Engine, count: number): Costs {
  const buildAll = () => Array.from({ length: MOST_NODES / count }, () => wideTree(count, engine));
  const trees = buildAll();
  const each = (action: (tree: BehaviorTree, index: number) => unknown): number =>
    (typical(() => trees.map(action)) * 1e6) / MOST_NODES;
  const agents = trees.map((tree) => tree.createAgent());
  for (const agent of agents) agent.tick(0, undefined);
  const snapshots = agents.map((agent) => agent.snapshot());
  return {
    'build, ns': each(() => wideTree(count, engine).createAgent()),
    'spawn, ns': each((tree) => tree.createAgent()),
    'tick, ns': each((_tree, index) => agents[index].advance(1, undefined)),
    'save, ns': each((_tree, index) => agents[index].snapshot()),
    'load, ns': each((tree, index) => tree.createAgent({ snapshot: snapshots[index] })),
    'memory, bytes': retainedBytes(() => buildAll().map((tree) => tree.createAgent())) / MOST_NODES,
  };
}

export function filesByNodes(count: number): Costs {
  const each = (action: () => unknown): number => (typical(action) * 1e6) / count;
  const tree = wideTree(count);
  const json = JSON.stringify(toJSON(tree));
  const bt = `//\n${'> check ? check work ! <\n'.repeat(count / 5)}\\\\`;
  return {
    'fromJSON, ns': each(() => fromJSON(json, LEAVES)),
    'fromBt, ns': each(() => fromBt(bt, LEAVES)),
    ...Object.fromEntries(
      [toJSON, toText, toMermaid, toSVG].map((write) => [`${write.name}, ns`, each(() => write(tree))]),
    ),
  };
}

const EXTREMES: Record<string, (engine: Engine) => () => unknown> = {
  'build and first tick a sequence of 50,000 leaves': (engine) => () =>
    new BehaviorTreeBuilder()
      .sequence()
      .each(Array(50_000).keys(), (b, n) => b.do(`leaf ${n}`, () => 'success'))
      .end()
      .build({ engine })
      .createAgent()
      .tick(0, undefined),
  'build and first tick 450 nested reactive nodes and timeouts': (engine) => () => {
    const chain: UncheckedBuilder = new BehaviorTreeBuilder();
    for (let level = 0; level < 225; level++) chain.reactiveSequence().condition('check', LEAVES.check).timeout(9);
    chain.task('work', LEAVES.work);
    for (let level = 0; level < 450; level++) chain.end();
    chain.build({ engine }).createAgent().tick(0, undefined);
  },
  'remove 300,000 running agents from a crowd': (engine) => {
    const crowd = soldierTree(tickwood, { engine }).createCrowd();
    const agents = Array.from({ length: 300_000 }, (_, index) => crowd.add(newSoldier(index)));
    crowd.tick(0);
    return () => agents.map((agent) => crowd.remove(agent));
  },
};

export function extreme(name: string, engine: Engine): number {
  return millisecondsOf(EXTREMES[name](engine));
}

function printScaling<TArgs extends (string | number)[]>(
  title: string,
  measure: (...args: TArgs) => Costs,
  argumentLists: TArgs[],
): void {
  const results = argumentLists.map((args) => isolated(import.meta.url, measure, args));
  const rows = results.map((result, row) => [
    argumentLists[row].map((value) => value.toLocaleString('en')).join(', '),
    ...Object.values(result),
  ]);
  printTable(`${title}: a figure that stays level means linear growth`, ['', ...Object.keys(results[0])], rows);
}

export function report(): void {
  const onBoth = (counts: number[]): [Engine, number][] =>
    ENGINES.flatMap((engine) => counts.map((count): [Engine, number] => [engine, count]));
  printScaling('Cost per agent', byAgents, onBoth([1000, 10_000, 50_000, 100_000]));
  printScaling('Cost per node', byNodes, onBoth([5000, 50_000]));
  printScaling('Files and pictures, per node', filesByNodes, [[5000], [50_000]]);
  const rows = Object.keys(EXTREMES).map((name) => [
    name,
    ...ENGINES.map((engine) => isolated(import.meta.url, extreme, [name, engine])),
  ]);
  printTable('Extremes, from a cold start: milliseconds', ['', ...ENGINES], rows);
}
