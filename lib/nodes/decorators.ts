import {
  begin,
  countSlot,
  type Descriptor,
  defineNode,
  enter,
  haltChildren,
  jump,
  namedFunction,
  outlivesParent,
  set,
  testUser,
} from '../compiler/toolkit.js';
import type { Result } from '../definition/status.js';

export const inverter = defineNode({
  children: 'one',
  isPassive: true,
  canBeOutlived: true,
  rule: ({ children: [child] }, exits) =>
    begin(child, {
      success: exits.failure,
      failure: exits.success,
      running: outlivesParent(child) ? exits.success : exits.running,
    }),
});

function always(result: Result): Descriptor {
  return defineNode({
    children: 'one',
    isPassive: true,
    rule: (site, exits) => begin(site.children[0], { ...exits, success: exits[result], failure: exits[result] }),
  });
}

export const alwaysSucceed = always('success');

export const alwaysFail = always('failure');

export const guard = defineNode({
  children: 'one',
  args: namedFunction('boolean'),
  rule(site, exits, { fn }) {
    const ask = testUser(site, fn, enter(site.children[0], exits), haltChildren(site, exits.failure));
    return { start: ask, resume: ask };
  },
});

export const once = defineNode({
  children: 'one',
  rule(site, exits) {
    const result = countSlot(site, 'result', 2, true);
    const child = begin(site.children[0], {
      success: set(result, 1, exits.success),
      failure: set(result, 2, exits.failure),
      running: exits.running,
    });
    return jump(result, 1, [exits.success, exits.failure], child);
  },
});
