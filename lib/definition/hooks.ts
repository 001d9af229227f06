import { describe, isPlainObject } from './text.js';
import { mismatch, type Report } from './value-rule.js';

/** Hooks as they were when their node was built. `owner`, the user's object, is their `this`. */
export type Copied<THooks = unknown> = THooks & { readonly owner: object };

/** `known` says of each hook whether it is needed. */
export function copyHooks(
  owner: Record<string, unknown>,
  known: Readonly<Record<string, boolean>>,
  report: Report,
): Copied {
  const hooks: Copied<Record<string, unknown>> = { owner };
  for (const [key, isNeeded] of Object.entries(known)) {
    const hook = owner[key];
    if (typeof hook === 'function') hooks[key] = hook;
    else if (hook !== undefined || isNeeded) report(mismatch(`the hook ${key}`, 'a function', hook));
  }
  // A misspelt `stop` would silently skip clean-up. Instances of a class may have whatever methods they like.
  for (const key of isPlainObject(owner) ? Object.keys(owner) : []) {
    if (typeof owner[key] === 'function' && !Object.hasOwn(known, key)) {
      report(`unknown hook ${describe(key)}; use ${Object.keys(known).join(', ')}`);
    }
  }
  if (!hooks.save !== !hooks.load) report('the hooks save and load go together');
  return Object.freeze(hooks);
}
