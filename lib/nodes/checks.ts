import type { NodeType } from '../definition/node-table.js';
import type { Plan } from '../graph/plan.js';
import type { Site } from '../graph/site.js';

const ACTIVITIES: readonly NodeType[] = ['task', 'scope', 'doAsync', 'coroutine'];

// biome-ignore format: a list
const NO_CHECKS: readonly NodeType[] = [
  ...ACTIVITIES, 'effect', 'success', 'failure', 'sequence', 'selector', 'reactiveSequence', 'reactiveSelector',
  'parallel', 'reactiveParallel', 'inverter', 'alwaysSucceed', 'alwaysFail', 'repeat', 'retry', 'timeout', 'subtree',
];

/** Gives each site its `lastCheck`. */
export function findChecks(plan: Plan): void {
  let last = 0;
  for (const site of plan.sites) {
    if (site.switchSlot !== undefined) last = site.id;
    site.lastCheck = last;
    if (!NO_CHECKS.includes(site.node.type)) last = site.id;
  }
}

/** Whether ticking the site is sure to begin an activity or a `wait` before anything else. */
function opensWithWork(top: Site): boolean {
  for (let site = top; site && site.switchSlot === undefined; site = site.children[0]) {
    const { type } = site.node;
    if (type === 'wait' || ACTIVITIES.includes(type)) return true;
    if (!NO_CHECKS.includes(type)) break;
  }
  return false;
}

/** Tells a sequence's effects whether they prepare for work. */
export function findPreludes({ children }: Site): void {
  let leadsToWork = false;
  for (let index = children.length - 1; index > 0; index--) {
    if (children[index].node.type !== 'effect')
      leadsToWork = children[index - 1].node.type === 'effect' && opensWithWork(children[index]);
    children[index - 1].isPrelude = leadsToWork;
  }
}
