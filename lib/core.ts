// What the other entry points use of the core. The package holds it once, and they all import it from there.

export { describePosition } from './definition/errors.js';
export { MAX_DEPTH, MAX_NODES, TOO_DEEP, TOO_LARGE } from './definition/limits.js';
export { labelOf, MISSING_ARGS, takesBooleans } from './definition/node.js';
export { NODE_TABLE } from './definition/node-table.js';
export { Outline } from './definition/outline.js';
export { switchesOf } from './definition/switches.js';
export { describe, describeCause, describePath, isObject, printable } from './definition/text.js';
export { mismatch } from './definition/value-rule.js';
export { innermostRunning, withAncestors } from './graph/plan.js';
export { resumeWithin } from './graph/resume.js';
export { mapExits, run as runStep } from './graph/step.js';
export * from './index.js';
export { ownHome } from './runtime/home.js';
