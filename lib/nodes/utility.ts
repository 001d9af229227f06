import { optionOf } from '../definition/node-table.js';
import { haltThread, raise } from '../graph/halting.js';
import { type Action, read } from '../graph/state.js';
import { jump, later, run, type Step, set } from '../graph/step.js';
import { enter, haltBranch, type Rule, runUser } from '../graph/toolkit.js';
import { rating } from './choice.js';
import { switchSlotsOf, whenEnabled } from './switches.js';

export const utility: Rule = (site, exits) => {
  const { plan, children, thread } = site;
  const count = children.length;
  const stickiness = optionOf<number>(site.node, 'stickiness');
  // The candidates wait in a binary heap, so that trying all n of them costs n log n and allocates nothing.
  const scores = plan.reserve(count);
  const heap = plan.reserve(count);
  const heapSize = plan.reserve();
  const incumbent = plan.reserve();
  const picked = plan.reserve();

  const outranks = (slots: number[], one: number, other: number): boolean => {
    const mine = slots[scores + one];
    const theirs = slots[scores + other];
    return mine !== theirs ? mine > theirs : one === slots[incumbent] || (other !== slots[incumbent] && one < other);
  };

  const rank: Action = (now, context, agent) => {
    const { slots } = agent;
    const at = read(agent, thread.slot);
    let size = 0;
    slots[incumbent] = -1;
    for (let index = 0; index < count; index++) {
      const isRunning = children[index].contains(at);
      if (slots[scores + index] <= 0) {
        if (isRunning) raise(haltThread(thread, site.id, now, context, agent));
        continue;
      }
      if (isRunning) {
        slots[incumbent] = index;
        slots[scores + index] += stickiness;
      }
      let hole = size++;
      for (; hole && outranks(slots, index, slots[heap + ((hole - 1) >> 1)] | 0); hole = (hole - 1) >> 1) {
        slots[heap + hole] = slots[heap + ((hole - 1) >> 1)];
      }
      slots[heap + hole] = index;
    }
    slots[heapSize] = size;
    slots[picked] = size ? slots[heap] : -1;
  };

  const dropBest: Action = (_now, _context, { slots }) => {
    const size = --slots[heapSize] | 0;
    const last = slots[heap + size] | 0;
    let hole = 0;
    for (let below = 1; below < size; below = 2 * hole + 1) {
      if (below + 1 < size && outranks(slots, slots[heap + below + 1] | 0, slots[heap + below] | 0)) below++;
      if (outranks(slots, last, slots[heap + below] | 0)) break;
      slots[heap + hole] = slots[heap + below];
      hole = below;
    }
    slots[heap + hole] = last;
    slots[picked] = size ? slots[heap] : -1;
  };

  const childExits = {
    success: haltBranch(site, site, exits.success),
    failure: run(
      dropBest,
      later(() => tickBest),
    ),
    running: exits.running,
  };
  const entries = children.map((child) => {
    child.contest ??= site;
    return enter(child, childExits);
  });
  const tickBest: Step = jump(picked, 0, entries, exits.failure);
  site.resume = children.reduceRight(
    (next, child, index) => {
      const score = runUser(site, rating(child, 'score', scores + index), next);
      return whenEnabled(switchSlotsOf(child), score, set(scores + index, 0, next));
    },
    run(rank, tickBest, site.id),
  );
  return site.resume;
};
