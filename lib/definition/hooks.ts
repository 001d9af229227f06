import type { TaskHooks } from './callbacks.js';
import { describe, isPlainObject } from './text.js';
import { mismatch, type Report } from './value-rule.js';

/** An activity's hooks as they were when it was built. `owner`, the user's object, is their `this`. */
export type Hooks = TaskHooks<unknown, unknown> & { readonly owner: object };

const SCOPE_HOOKS = ['start', 'stop', 'save', 'load'];
const TASK_HOOKS = ['update', ...SCOPE_HOOKS];

export function copyHooks(owner: Record<string, unknown>, isTask: boolean, report: Report): Hooks {
  const known = isTask ? TASK_HOOKS : SCOPE_HOOKS;
  const hooks: Record<string, unknown> = { owner };
  for (const key of known) {
    const hook = owner[key];
    if (typeof hook === 'function') hooks[key] = hook;
    else if (hook !== undefined || key === 'update') report(mismatch(`the hook ${key}`, 'a function', hook));
  }
  // A misspelt `stop` would silently skip clean-up. Instances of a class may have whatever methods they like.
  for (const key of isPlainObject(owner) ? Object.keys(owner) : []) {
    if (typeof owner[key] === 'function' && !known.includes(key)) {
      report(`unknown hook ${describe(key)}; use ${known.join(', ')}`);
    }
  }
  if (!hooks.save !== !hooks.load) report('the hooks save and load go together');
  return Object.freeze(hooks) as unknown as Hooks;
}
