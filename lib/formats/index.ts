export type { Leaf, Leaves, TreeDocument, TreeNode } from './document.js';
export { type BtOptions, fromBt, fromJSON } from './load.js';
export { methodsOf } from './methods.js';
export { toJSON } from './to-json.js';
