// What the other entry points use of the core. The package holds it once, and they all import it from there.

export { isRoot } from './builder/extent.js';
export { Outline } from './builder/outline.js';
export { switchesOf } from './builder/switch-names.js';
export { callUser, runEnding } from './compiler/calls.js';
export { isActivity } from './compiler/displacement.js';
export { expand } from './compiler/expand.js';
export { liveEntry } from './compiler/fields.js';
export { pause } from './compiler/flow.js';
export { eachLevel, outermost } from './compiler/frames.js';
export { BadResult } from './compiler/halting.js';
export { innermostRunning, withAncestors } from './compiler/plan.js';
export { resumeWithin } from './compiler/resume.js';
export { VACANT } from './compiler/state.js';
export { ifVacant, later, mapExits } from './compiler/step.js';
export { describePosition } from './definition/errors.js';
export { MAX_DEPTH, MAX_NODES, TOO_DEEP, TOO_LARGE } from './definition/limits.js';
export { labelOf, MISSING_ARGS, takesBooleans } from './definition/node.js';
export { describe, describeCause, describePath, isObject, isPlainObject, printable } from './definition/text.js';
export { accepts, checkOptions, mismatch, oneOf, WHOLE } from './definition/value-rule.js';
export { isRefusal } from './engine/generate.js';
export { host } from './engine/host.js';
export * from './index.js';
export { KINDS } from './nodes/kinds.js';
export { grown } from './runtime/grown.js';
export { ownHome } from './runtime/home.js';
