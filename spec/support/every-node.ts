import { readFileSync } from 'node:fs';
import { fromJSON } from '../../lib/formats/index.js';

export const storedTree = (file) => readFileSync(`spec/fixtures/trees/${file}`, 'utf8');

export const EVERY_NODE = storedTree('every-node.v1.json');

/** The tree that the stored snapshots belong to. Its context is a log. Changing it would orphan them. */
export function everyNodeTree(options, document = EVERY_NODE) {
  const leaves = {
    lamp: { start: () => undefined, stop: (tick, log, _state, outcome) => log.push(`${tick} lamp ${outcome}`) },
    walk: {
      start: (_tick, _log, agent) => ({ left: 2 + Math.floor(agent.random() * 4), best: Infinity }),
      update: (tick, log, state) =>
        log.push(`${tick} walk ${state.left} ${state.best}`) && (--state.left ? 'running' : 'success'),
    },
    *dance(tick, log) {
      log.push(`${tick} dance`);
      yield 2;
    },
    act: (tick, log) => log.push(`${tick} act`) && 'success',
    fetch: () => new Promise(() => {}),
    first: { next: (_tick, _log, _state, _child, outcome) => outcome ?? 0 },
    yes: () => true,
    no: () => false,
    same: (log) => log,
    constant: (value) => () => value,
  };
  return fromJSON(document, leaves, { ...options, clock: () => 0 });
}

export function carryOn(agent, ticks) {
  const log = [];
  for (let count = 0; count < ticks; count++) log.push(agent.advance(1, log));
  return log;
}
