import {
  type Action,
  BadResult,
  begin,
  defineNode,
  type Exits,
  inContext,
  MAPPER,
  outlivesParent,
  resumeWithin,
  run,
  runEnding,
  TREE,
  VACANT,
} from '../compiler/toolkit.js';
import { mayBeFactory } from '../definition/node.js';

export const subtree = defineNode({
  children: 'none',
  args: { tree: TREE },
  options: { context: MAPPER },
  isPassive: true,
  standsForChild: true,
  rule(site, exits, { context: map }) {
    const [root] = site.children;
    if (!map) return begin(root, exits);

    const refusesFunctions = mayBeFactory(site.node, 'context');
    const entry = site.plan.hold();
    const refresh = inContext(site, (_now, context, agent) => {
      const inner = map(context);
      if (typeof inner === 'function' && refusesFunctions) throw new BadResult('the context', 'an object', inner);
      agent.held[entry] = inner;
      return inner;
    });
    const release: Action = (_now, _context, agent) => {
      agent.held[entry] = VACANT;
    };
    const innerExits: Exits = {
      success: run(release, exits.success),
      failure: run(release, exits.failure),
      running: outlivesParent(root) && site.parent ? run(release, exits.running) : exits.running,
    };
    return {
      start: runEnding(site, refresh, begin(root, innerExits, { mapper: { site, entry, refresh } })),
      resume: runEnding(site, refresh, resumeWithin(site)),
      onHalt: release,
    };
  },
});
