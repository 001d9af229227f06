import { resumeWithin } from '../graph/resume.js';
import { type Action, VACANT } from '../graph/state.js';
import { run } from '../graph/step.js';
import { begin, inContext, type Rule } from '../graph/toolkit.js';

export const subtree: Rule = (site, exits) => {
  const [root] = site.children;
  const map = site.node.context as ((context: unknown) => unknown) | undefined;
  if (!map) return begin(root, exits);

  const entry = site.plan.hold();
  const refresh = inContext(site, (_now, context, agent) => {
    agent.held[entry] = map(context);
  });
  const release: Action = (_now, _context, agent) => {
    agent.held[entry] = VACANT;
  };
  root.mapper = { site, entry, refresh };
  site.onHalt = release;
  site.resume = run(refresh, resumeWithin(site), site.id);
  const inner = begin(root, { ...exits, success: run(release, exits.success), failure: run(release, exits.failure) });
  return run(refresh, inner, site.id);
};
