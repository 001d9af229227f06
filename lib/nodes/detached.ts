import { type Fault, haltThread, KEEP_NOTHING, raise } from '../graph/halting.js';
import type { Plan } from '../graph/plan.js';
import { resumeOr } from '../graph/resume.js';
import type { Site } from '../graph/site.js';
import type { Action } from '../graph/state.js';
import { run, type Step, set } from '../graph/step.js';

/** Whether the site has `runsParent: false` and a parent to leave; a subtree's node is none. */
export function isDetached(site: Site): boolean {
  if (site.node.runsParent !== false) return false;
  let above = site.parent;
  while (above?.node.type === 'subtree') above = above.parent;
  return above !== undefined;
}

/** Compiles the site in a thread of its own, which no halt of the nodes above it reaches. */
export function detached(site: Site, compile: (site: Site) => Step): Step {
  const { plan } = site;
  const reached = plan.reserve();
  plan.detached.push({ thread: plan.addThread(site), reached });
  return set(reached, 1, resumeOr(site, compile(site)));
}

/** At the end of a tick, halts the detached nodes that it did not reach. */
export function haltUnreached({ detached: all, sites: [root] }: Plan, next: Step): Step {
  const sweep: Action = (now, context, agent) => {
    let first: Fault | undefined;
    for (let i = 0; i < all.length; i++) {
      const { thread, reached } = all[i];
      const fault = agent.slots[reached] ? undefined : haltThread(thread, KEEP_NOTHING, now, context, agent);
      agent.slots[reached] = 0;
      first ??= fault;
    }
    raise(first);
  };
  return all.length ? run(sweep, next, root.id) : next;
}
