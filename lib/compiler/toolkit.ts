// All that a node's file needs of the compiler.

export { AMOUNT, COUNT, FLAG, mismatch, oneOf, orElse, required, SPAN, TEXT } from '../definition/value-rule.js';
export * from './calls.js';
export { conductOf, type Descriptor, defineNode, type Rule, type Traits } from './descriptor.js';
export { contestIn, displace, isActivity } from './displacement.js';
export { countSlot, isWhole, timeSlot } from './fields.js';
export * from './flow.js';
export * from './gates.js';
export { BadResult, type Fault, faultAt, haltThread, haltThreads, KEEP_NOTHING, raise } from './halting.js';
export * from './options.js';
export type { Layout } from './plan.js';
export { resumeOr, resumeWithin } from './resume.js';
export { runContextOf } from './run-context.js';
export type { Conduct, PlacedSite, Site, Thread } from './site.js';
export * from './state.js';
export { call, type Exits, jump, later, range, run, type Step, set, test } from './step.js';
export * from './timer.js';
