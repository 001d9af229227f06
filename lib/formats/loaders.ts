// What the other entry points use of the loaders. The package holds them once, and they all import them from there.

export { assemble } from './assemble.js';
export { translateBehavior3 } from './behavior3/translate.js';
export { importerOf, NoSuchText } from './imports.js';
export * from './index.js';
export { Refusal, standIns, type Use } from './leaves.js';
export { withFiles } from './linked.js';
export { toTree } from './load.js';
export { parseMdsl } from './mistreevous/parse-mdsl.js';
export { translateMistreevous } from './mistreevous/translate.js';
export { parseBt } from './parse-bt.js';
export { parseJson } from './parse-json.js';
export type { OnProblem, Problem } from './problem.js';
export { importerFor } from './shapes.js';
export { MAX_BYTES, type Parsed, type Recover, Source, TOO_LONG, throwParseError } from './source.js';
export { documentOf } from './to-json.js';
export { TIME_UNIT } from './translation.js';
