// Prints the README's picture: node examples/run.mjs examples/stealth-guard/picture.ts > docs/images/stealth-guard.svg
import { toSVG } from 'tickwood/inspect';
import { type Level, newGuard, stealthTree } from './guard.js';

const level: Level = { player: { x: 5, y: 0 }, findPath: () => new Promise(() => {}), report() {} };
const agent = stealthTree.createAgent();
agent.tick(0, newGuard(level, { x: 0, y: 0 }));
console.log(toSVG(stealthTree, agent));
