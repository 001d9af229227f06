export { type Inspector, mountInspector } from './inspector.js';
export { toMermaid } from './mermaid.js';
export { type HaltEvent, type NodeEvent, observe, type ResultEvent, type TickEvent } from './observe.js';
export { toSVG } from './svg.js';
export { toText } from './text.js';
