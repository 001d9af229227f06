// What the other entry points use of the core. The package holds it once, and they all import it from there.

export { Outline } from './builder/outline.js';
export { switchesOf } from './builder/switch-names.js';
export { runEnding } from './compiler/calls.js';
export { isActivity } from './compiler/displacement.js';
export { expand } from './compiler/expand.js';
export { eachLevel, outermost } from './compiler/frames.js';
export { innermostRunning, withAncestors } from './compiler/plan.js';
export { resumeWithin } from './compiler/resume.js';
export { mapExits } from './compiler/step.js';
export { describePosition } from './definition/errors.js';
export { MAX_DEPTH, MAX_NODES, TOO_DEEP, TOO_LARGE } from './definition/limits.js';
export { labelOf, MISSING_ARGS, takesBooleans } from './definition/node.js';
export { describe, describeCause, describePath, isObject, printable } from './definition/text.js';
export { mismatch } from './definition/value-rule.js';
export * from './index.js';
export { KINDS } from './nodes/kinds.js';
export { grown } from './runtime/grown.js';
export { ownHome } from './runtime/home.js';
