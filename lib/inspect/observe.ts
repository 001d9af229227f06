import {
  type Agent,
  mapExits,
  mismatch,
  type NodeDefinition,
  type Path,
  resumeWithin,
  runStep,
  type Status,
} from '../core.js';
import type { Site } from '../graph/site.js';
import type { Action, State } from '../graph/state.js';
import type { Instrument } from '../nodes/compile.js';
import type { Program } from '../runtime/program.js';
import { internalsOf } from './rows.js';

interface EventBase {
  /** The way from the root to the node. */
  readonly path: Path;
  /** The game time of the tick. */
  readonly time: number;
  /** The node's number in tree order, from 1. Unlike a path, no two nodes share it. */
  readonly id: number;
  /** The node's definition. */
  readonly node: NodeDefinition;
}

/** A tick has reached the node. A result or a halt follows in the same tick. */
export interface TickEvent extends EventBase {
  /** Tells the kinds of event apart. */
  readonly type: 'tick';
}

/** The node has returned. */
export interface ResultEvent extends EventBase {
  /** Tells the kinds of event apart. */
  readonly type: 'result';
  /** What it returned. */
  readonly status: Status;
}

/** The node was under way and has been stopped: by a node above it, by `halt` or `reset`, or by an error. */
export interface HaltEvent extends EventBase {
  /** Tells the kinds of event apart. */
  readonly type: 'halt';
}

/** What `observe` reports. */
export type NodeEvent = TickEvent | ResultEvent | HaltEvent;

interface Watch {
  readonly listener: (event: NodeEvent) => void;
}

/** Each list is replaced and never changed, so a listener may attach or detach while it is being called. */
const watchesOf = new WeakMap<State, readonly Watch[]>();
const observedPrograms = new WeakMap<Program, Program>();
const plainPrograms = new WeakMap<Program, Program>();

function reporter(site: Site): (type: NodeEvent['type'], status?: Status) => Action {
  const { id, node } = site;
  let path: Path | undefined;
  return (type, status) => (time, _context, agent) => {
    path ??= Object.freeze(site.path);
    const event = (status ? { type, status, path, time, id, node } : { type, path, time, id, node }) as NodeEvent;
    for (const { listener } of watchesOf.get(agent) ?? []) {
      try {
        listener(event);
      } catch (error) {
        // Letting it through would halt the agent, and watching must change nothing.
        console.error('tickwood: an observer threw', error);
      }
    }
  };
}

const reporting: Instrument = (rule) => (site, exits) => {
  const report = reporter(site);
  const start = rule(
    site,
    mapExits((status) => runStep(report('result', status), exits[status], site.id)),
  );
  const reportTick = report('tick');
  const reportHalt = report('halt');
  const { onHalt } = site;
  site.onHalt = (now, context, agent, fromChild) => {
    try {
      onHalt?.(now, context, agent, fromChild);
    } finally {
      reportHalt(now, context, agent);
    }
  };
  site.resume = runStep(reportTick, site.resume ?? resumeWithin(site), site.id);
  return runStep(reportTick, start, site.id);
};

/**
 * Reports each node's ticks, results and halts for one agent, and changes none of them. Other agents, of the
 * same tree too, pay nothing. Returns the function that detaches the listener.
 * @example const detach = observe(agent, (event) => console.log(event.type, event.path.join(' > ')));
 */
export function observe<TContext>(agent: Agent<TContext>, listener: (event: NodeEvent) => void): () => void {
  const internals = internalsOf(agent);
  if (typeof listener !== 'function') throw new TypeError(mismatch('the listener', 'a function', listener));
  const plain = plainPrograms.get(internals.program) ?? internals.program;
  const observed = observedPrograms.get(plain) ?? plain.instrumented(reporting);
  observedPrograms.set(plain, observed);
  plainPrograms.set(observed, plain);

  const watch: Watch = { listener };
  const setWatches = (watches: readonly Watch[]): void => {
    watchesOf.set(internals, watches);
    internals.program = watches.length ? observed : plain;
  };
  setWatches([...(watchesOf.get(internals) ?? []), watch]);
  return () => setWatches((watchesOf.get(internals) ?? []).filter((other) => other !== watch));
}
