// Measurements that work in Node and in a browser.
import { type Branch, type Context, type Leaves, newContext } from './random-trees.js';
import { OTHER_WORKLOADS, WORKLOADS, type Workload } from './workloads.js';

const BATCH_MS = 25;
const BATCHES = 11;
const CHECKED_FRAMES = 40;

export type Frame = (now: number) => void;

/** How agents of some library are made and ticked. With `frameOf`, it ticks them all at once. */
export interface Runner<TTree = unknown, TAgent = unknown, TContext = Context> {
  spawn(tree: TTree, context: TContext): TAgent;
  tick(agent: TAgent, now: number, context: TContext): unknown;
  frameOf?(trees: readonly TTree[], contexts: readonly TContext[]): Frame;
}

export interface Contender<TTree = unknown, TAgent = unknown> extends Runner<TTree, TAgent> {
  leaves(root: Branch): Leaves;
  build(root: Branch, leaves: Leaves): TTree;
}

export interface Timing {
  readonly nanoseconds: number;
  readonly checksum: number;
}

export function checksumOf(contexts: readonly { sum: number }[]): number {
  return contexts.reduce((sum, context) => (Math.imul(sum, 31) + context.sum) | 0, 0);
}

export function median(values: readonly number[]): number {
  return [...values].sort((one, other) => one - other)[values.length >> 1];
}

export function millisecondsOf(action: () => unknown): number {
  const began = performance.now();
  action();
  return performance.now() - began;
}

export function runFrames(frame: Frame, from: number, to: number): void {
  for (let now = from; now < to; now++) frame(now);
}

/** Steady nanoseconds for each of the `ticks` that `frame(now)` makes: the median batch, after a warm-up. */
export function nanosecondsPerTick(frame: Frame, ticks: number, warmUpMs = 1200): number {
  let now = 1;
  let frames = 1;
  const batch = () => {
    const took = millisecondsOf(() => runFrames(frame, now, now + frames));
    const each = took / frames;
    now += frames;
    frames = Math.max(1, Math.min(frames * 4, Math.round(BATCH_MS / each)));
    return each;
  };
  for (const until = performance.now() + warmUpMs; performance.now() < until; ) batch();
  return (median(Array.from({ length: BATCHES }, batch)) * 1e6) / ticks;
}

/** Spawns agents over `trees` and returns their contexts and the function that ticks them all. */
export function populate<TTree, TAgent, TContext>(
  contender: Runner<TTree, TAgent, TContext>,
  trees: readonly TTree[],
  count: number,
  makeContext: (index: number) => TContext,
): { contexts: TContext[]; frame: Frame } {
  const contexts = Array.from({ length: count }, (_, index) => makeContext(index));
  if (contender.frameOf) return { contexts, frame: contender.frameOf(trees, contexts) };
  const agents = contexts.map((context, index) => contender.spawn(trees[index % trees.length], context));
  const { tick } = contender;
  const frame: Frame = (now) => {
    for (let i = 0; i < agents.length; i++) tick(agents[i], now, contexts[i]);
  };
  return { contexts, frame };
}

/** Times a contender, then runs fresh agents on its warm code for a checksum of what their actions did. */
export function timeAndCheck<TTree, TAgent, TContext extends { sum: number }>(
  contender: Runner<TTree, TAgent, TContext>,
  trees: readonly TTree[],
  count: number,
  makeContext: (index: number) => TContext,
): Timing {
  const nanoseconds = nanosecondsPerTick(populate(contender, trees, count, makeContext).frame, count);
  const { contexts, frame } = populate(contender, trees, count, makeContext);
  runFrames(frame, 1, 1 + (count < 10 ? 1000 : CHECKED_FRAMES));
  return { nanoseconds, checksum: checksumOf(contexts) };
}

export function workloadOf(name: string, seed: number): Workload {
  return (WORKLOADS[name] ?? OTHER_WORKLOADS[name])(seed);
}

export function timeWorkload(contender: Contender, name: string, seed: number): Timing {
  const { agents, trees } = workloadOf(name, seed);
  const built = trees.map((root) => contender.build(root, contender.leaves(root)));
  return timeAndCheck(contender, built, agents, newContext);
}
