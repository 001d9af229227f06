import { fromBehavior3, fromMistreevous } from 'tickwood/formats';
import { IMPORTED } from '../contenders.js';
import { isolated } from '../isolate.js';
import { mdslOf } from '../mdsl.js';
import { median, millisecondsOf } from '../measure.js';
import { randomTree, type TreeNode } from '../random-trees.js';
import { printTable, type Settings } from '../report.js';
import { WORKLOADS } from '../workloads.js';
import { compare, printRatios } from './core.js';

const SIZES = [100, 1000, 10_000, 50_000];
const BEHAVIOR3_NAMES = {
  sequence: 'MemSequence',
  selector: 'MemPriority',
  inverter: 'Inverter',
  do: 'Act',
  condition: 'Act',
};

function behavior3Of(root: TreeNode): string {
  const nodes: object[] = [];
  const add = ({ type, children }: TreeNode): string => {
    const ids = children?.map(add);
    const below = type === 'inverter' ? { child: ids?.[0] } : { children: ids };
    return `${nodes.push({ name: BEHAVIOR3_NAMES[type], properties: {}, ...below }) - 1}`;
  };
  return JSON.stringify({ root: add(root), nodes: { ...nodes } });
}

export function microsecondsPerNode(format: string, size: number): number {
  const text = (format === 'MDSL' ? mdslOf : behavior3Of)(randomTree(1, size));
  const read = () => (format === 'MDSL' ? fromMistreevous(text) : fromBehavior3(text, { Act: () => () => true }));
  return (median(Array.from({ length: 5 }, () => millisecondsOf(read))) * 1000) / size;
}

export async function report(settings: Settings): Promise<void> {
  const names = Object.keys(IMPORTED);
  const workloads = [...Object.keys(WORKLOADS), '1 agent, 10 nodes', '250 agents, 60 nodes, guarded'];
  const times = await compare('An MDSL tree', ['mistreevous', ...names], workloads, settings);
  printRatios(
    'An MDSL tree',
    times,
    names.map((name) => ['mistreevous', name]),
  );
  printTable(
    'Reading a text into a tree: microseconds per node',
    ['nodes', ...SIZES],
    ['MDSL', 'Behavior3'].map((format) => [
      format,
      ...SIZES.map((size) => isolated(import.meta.url, microsecondsPerNode, [format, size])),
    ]),
  );
}
