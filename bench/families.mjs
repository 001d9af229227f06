// A small tree for each family of nodes. The functions allocate nothing, so any allocation is the library's.
import { BehaviorTreeBuilder } from 'tickwood';

export const LEAVES = {
  often: (_t, c) => (++c.f0 & 15) > 2,
  seldom: (_t, c) => (++c.f1 & 15) === 0,
  work: (_t, c) => (++c.f2 & 3 ? 'running' : 'success'),
  attempt: (_t, c) => (++c.f3 % 3 ? 'failure' : 'success'),
  job: { start: (_t, c) => c.f4, update: (_t, c) => (++c.f4 & 7 ? 'running' : 'success'), stop: (_t, c) => c.sum++ },
  hold: { start: (_t, c) => c.f5++, stop: (_t, c) => c.sum++ },
  *routine() {
    yield;
    yield 0.1;
  },
  pending: () => new Promise(() => {}),
  rising: (_t, c) => ++c.f6 & 63,
  falling: (_t, c) => --c.f7 & 63,
  same: (c) => c,
};

const { rising, falling, same } = LEAVES;
const leaf = (name) => [name, LEAVES[name]];
const chain = () => new BehaviorTreeBuilder();
const threeLeaves = (open, optionsOf = () => ({})) =>
  open
    .do(...leaf('attempt'), optionsOf(0))
    .condition(...leaf('seldom'), optionsOf(1))
    .do(...leaf('work'), optionsOf(2))
    .end();

// biome-ignore format: one tree a line
export const FAMILIES = {
  'sequence, selector, inverter': () => threeLeaves(chain().sequence().inverter().condition(...leaf('seldom')).end().selector()).end(),
  'reactive composites, guard': () => threeLeaves(chain().guard(...leaf('often')).reactiveSelector()).end(),
  'task, scope': () => chain().scope(...leaf('hold')).reactiveSequence().condition(...leaf('often')).task(...leaf('job')).end().end(),
  'wait, timeout, cooldown': () => chain().selector().cooldown(0.2).timeout(0.1).wait([0.02, 0.15]).end().end().wait(0.05).end(),
  'repeat, retry, once, counter': () => chain().repeat(3).sequence().once().counter().end().retry(4).do(...leaf('attempt')).end().end().end(),
  parallel: () => threeLeaves(chain().parallel({ successes: 2 })),
  reactiveParallel: () => threeLeaves(chain().reactiveParallel({ successes: 1 })),
  random: () => threeLeaves(chain().random(), (index) => ({ weight: index + 1 })),
  roundRobin: () => threeLeaves(chain().roundRobin()),
  utility: () => threeLeaves(chain().utility({ stickiness: 4 }), (index) => ({ score: index ? falling : rising })),
  'shuffle, keepPlace': () => threeLeaves(chain().selector({ shuffle: true, keepPlace: true })),
  'runsParent: false': () => threeLeaves(chain().sequence().condition(...leaf('often')).selector({ runsParent: false })).end(),
  'until loops': () => threeLeaves(chain().untilSuccess()),
  'time loops': () => threeLeaves(chain().timeTrial(1)),
  switches: () => chain().selector().enabler('work').condition(...leaf('often')).end().do(...leaf('work')).end(),
  'subtree with a mapper': () => chain().subtree(threeLeaves(chain().selector()).build(), { context: same }),
  coroutine: () => chain().coroutine(...leaf('routine')),
  'doAsync, waiting': () => chain().doAsync(...leaf('pending')),
};
