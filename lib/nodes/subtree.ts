import type { Origin } from '../definition/node.js';
import { BadResult } from '../graph/halting.js';
import { resumeWithin } from '../graph/resume.js';
import { type Action, VACANT } from '../graph/state.js';
import { run } from '../graph/step.js';
import { begin, inContext, type Rule } from '../graph/toolkit.js';

export const subtree: Rule = (site, exits) => {
  const [root] = site.children;
  const map = site.node.context as ((context: unknown) => unknown) | undefined;
  if (!map) return begin(root, exits);

  const mayBeFactory = site.node.origin && !(site.node.origin as Origin).context.args;
  const entry = site.plan.hold();
  const refresh = inContext(site, (_now, context, agent) => {
    const inner = map(context);
    if (typeof inner === 'function' && mayBeFactory) throw new BadResult('the context', 'an object', inner);
    agent.held[entry] = inner;
    return inner;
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
