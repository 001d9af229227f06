import type { Agent, Crowd } from 'tickwood';
import { fromJSON, toJSON } from 'tickwood/formats';
import { FAMILIES, LEAVES } from '../families.js';
import { isolated } from '../isolate.js';
import { type Frame, median, nanosecondsPerTick, runFrames } from '../measure.js';
import { allocatedBytes, ROOMY_HEAP } from '../memory.js';
import { type Context, newContext } from '../random-trees.js';
import { printTable, type Settings } from '../report.js';

const AGENTS = 1000;
const FRAME = 1 / 60;
const COUNTED_FRAMES = 100;

interface Way {
  readonly label: string;
  readonly through: string;
  readonly engine?: 'interpreted';
  readonly fromFile?: boolean;
}

const FRAMES: Record<string, (agents: Agent<Context>[], contexts: Context[], crowd: Crowd<Context>) => Frame> = {
  tick: (agents, contexts) => (frame) => {
    const now = frame * FRAME;
    for (let i = 0; i < agents.length; i++) agents[i].tick(now, contexts[i]);
  },
  advance: (agents, contexts) => () => {
    for (let i = 0; i < agents.length; i++) agents[i].advance(FRAME, contexts[i]);
  },
  crowd: (_agents, _contexts, crowd) => () => crowd.advance(FRAME),
};
FRAMES['advance, each on its own clock'] = FRAMES.advance;

const WAYS: Way[] = [
  ...Object.keys(FRAMES).map((through) => ({ label: through, through })),
  { label: 'tick, from JSON', through: 'tick', fromFile: true },
  ...['tick', 'advance', 'crowd'].map(
    (through): Way => ({
      label: `interpreted ${through}`,
      through,
      engine: 'interpreted',
    }),
  ),
];

export function measure(family: string, { through, engine, fromFile }: Way): { nanoseconds: number; bytes: number } {
  const built = FAMILIES[family]().build({ engine });
  const tree = fromFile ? fromJSON<Context>(JSON.stringify(toJSON(built)), LEAVES) : built;
  const contexts = Array.from({ length: AGENTS }, (_, index) => newContext(index));
  const crowd = tree.createCrowd({ seed: 1 });
  const agents = contexts.map((context, seed) =>
    through === 'crowd' ? crowd.add(context) : tree.createAgent({ seed }),
  );
  if (through.includes('own clock'))
    for (const [index, agent] of agents.entries()) agent.advance(index / 7, contexts[index]);
  const frame = FRAMES[through](agents, contexts, crowd);
  const nanoseconds = nanosecondsPerTick(frame, AGENTS, 250);
  const readings = Array.from({ length: 3 }, (_, index) => {
    const from = 1e7 + index * COUNTED_FRAMES;
    return allocatedBytes(() => runFrames(frame, from, from + COUNTED_FRAMES));
  });
  // Now and then the heap's count jumps once by a whole page, which a single reading would charge to the ticks.
  const bytes = median(readings);
  return { nanoseconds, bytes: Math.round(bytes / COUNTED_FRAMES / AGENTS) };
}

export function report({ workloadsOf }: Settings): void {
  const rows = workloadsOf(Object.keys(FAMILIES)).map((family) => [
    family,
    ...WAYS.map((way) => isolated(import.meta.url, measure, [family, way], ROOMY_HEAP)).map(
      ({ nanoseconds, bytes }) => `${nanoseconds.toFixed(0)}${bytes ? ` (${bytes} B)` : ''}`,
    ),
  ]);
  printTable(
    'Node families at fractional times: nanoseconds per agent tick, and bytes allocated if any',
    ['', ...WAYS.map(({ label }) => label)],
    rows,
  );
}
