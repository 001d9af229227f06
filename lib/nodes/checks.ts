import type { NodeType } from '../definition/node-table.js';
import type { Plan } from '../graph/plan.js';

const ACTIVITIES: readonly NodeType[] = ['task', 'scope', 'doAsync', 'coroutine'];

// biome-ignore format: a list
const NO_CHECKS: readonly NodeType[] = [
  ...ACTIVITIES, 'success', 'failure', 'sequence', 'selector', 'reactiveSequence', 'reactiveSelector',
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
