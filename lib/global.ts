// Everything that works in a browser, for the full script-tag build.

export * from './attach/index.js';
export * from './formats/index.js';
export * from './index.js';
export * from './inspect/index.js';
