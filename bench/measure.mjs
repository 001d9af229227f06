// Measurements that work in Node and in a browser.
import { newContext, OTHER_WORKLOADS, WORKLOADS } from './workloads.mjs';

const BATCH_MS = 25;
const BATCHES = 11;
const CHECKED_FRAMES = 40;

export function median(values) {
  return [...values].sort((one, other) => one - other)[values.length >> 1];
}

export function millisecondsOf(action) {
  const began = performance.now();
  action();
  return performance.now() - began;
}

export function runFrames(frame, from, to) {
  for (let now = from; now < to; now++) frame(now);
}

/** Steady nanoseconds for each of the `ticks` that `frame(now)` makes: the median batch, after a warm-up. */
export function nanosecondsPerTick(frame, ticks, warmUpMs = 1200) {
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
export function populate(contender, trees, count, makeContext = newContext) {
  const contexts = Array.from({ length: count }, (_, index) => makeContext(index));
  if (contender.frameOf) return { contexts, frame: contender.frameOf(trees, contexts) };
  const agents = contexts.map((context, index) => contender.spawn(trees[index % trees.length], context));
  const { tick } = contender;
  const frame = (now) => {
    for (let i = 0; i < agents.length; i++) tick(agents[i], now, contexts[i]);
  };
  return { contexts, frame };
}

/** Times a contender, then runs fresh agents on its warm code for a checksum of what their actions did. */
export function timeAndCheck(contender, trees, count, makeContext) {
  const nanoseconds = nanosecondsPerTick(populate(contender, trees, count, makeContext).frame, count);
  const { contexts, frame } = populate(contender, trees, count, makeContext);
  runFrames(frame, 1, 1 + (count < 10 ? 1000 : CHECKED_FRAMES));
  return { nanoseconds, checksum: contexts.reduce((sum, context) => (Math.imul(sum, 31) + context.sum) | 0, 0) };
}

export function workloadOf(name, seed) {
  return (WORKLOADS[name] ?? OTHER_WORKLOADS[name])(seed);
}

export function timeWorkload(contender, name, seed) {
  const { agents, trees } = workloadOf(name, seed);
  const built = trees.map((root) => contender.build(root, contender.leaves(root)));
  return timeAndCheck(contender, built, agents);
}
