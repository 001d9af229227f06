import { resumeWithin } from '../graph/resume.js';
import type { Action } from '../graph/state.js';
import { run } from '../graph/step.js';
import { begin, inContext, type Rule } from '../graph/toolkit.js';

export const subtree: Rule = (site, exits) => {
  const [root] = site.children;
  const map = site.node.context as ((context: unknown) => unknown) | undefined;
  if (!map) return begin(root, exits);

  const entry = site.plan.held.push(undefined) - 1;
  const refresh = inContext(site, (_now, context, agent) => {
    agent.held[entry] = map(context);
  });
  const release: Action = (_now, _context, agent) => {
    // A detached node may outlive this one, and would need the context if the mapper then threw.
    if (!site.plan.detached.length) agent.held[entry] = undefined;
  };
  root.mapper = { site, entry, refresh };
  site.onHalt = release;
  site.resume = run(refresh, resumeWithin(site), site.id);
  const inner = begin(root, { ...exits, success: run(release, exits.success), failure: run(release, exits.failure) });
  return run(refresh, inner, site.id);
};
