import { fromJSON, toJSON } from 'tickwood/formats';
import { FAMILIES, LEAVES } from '../families.mjs';
import { isolated } from '../isolate.mjs';
import { median, nanosecondsPerTick, runFrames } from '../measure.mjs';
import { allocatedBytes, ROOMY_HEAP } from '../memory.mjs';
import { printTable } from '../report.mjs';
import { newContext } from '../workloads.mjs';

const AGENTS = 1000;
const FRAME = 1 / 60;
const COUNTED_FRAMES = 100;

const FRAMES = {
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

const WAYS = [
  ...Object.keys(FRAMES).map((through) => ({ label: through, through })),
  { label: 'tick, from JSON', through: 'tick', fromFile: true },
  ...['tick', 'advance', 'crowd'].map((through) => ({
    label: `interpreted ${through}`,
    through,
    engine: 'interpreted',
  })),
];

export function measure(family, { through, engine, fromFile }) {
  const built = FAMILIES[family]().build({ engine });
  const tree = fromFile ? fromJSON(JSON.stringify(toJSON(built)), LEAVES) : built;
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

export function report() {
  const results = Object.keys(FAMILIES).map((family) => [
    family,
    WAYS.map((way) => isolated(import.meta.url, 'measure', [family, way], ROOMY_HEAP)),
  ]);
  const rows = results.map(([family, row]) => [
    family,
    ...row.map(({ nanoseconds, bytes }) => `${nanoseconds.toFixed(0)}${bytes ? ` (${bytes} B)` : ''}`),
  ]);
  printTable(
    'Node families at fractional times: nanoseconds per agent tick, and bytes allocated if any',
    ['', ...WAYS.map(({ label }) => label)],
    rows,
  );
}
