import type { Level } from '../stealth-guard/guard.js';

/** Stands for the game's own. */
export const level: Level = { player: { x: 500, y: 500 }, findPath: async (_from, to) => [to], report() {} };
