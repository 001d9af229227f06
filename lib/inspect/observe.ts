import type { Instrument } from '../compiler/compile.js';
import type { CompiledSite } from '../compiler/site.js';
import type { EndingAction, State } from '../compiler/state.js';
import {
  type Agent,
  mapExits,
  mismatch,
  type NodeDefinition,
  ownHome,
  type Path,
  resumeWithin,
  runEnding,
  type Status,
} from '../core.js';
import type { AgentState } from '../runtime/agent.js';
import { internalsOf } from './rows.js';

interface EventBase {
  /** The way from the root to the node. */
  readonly path: Path;
  /** The game time of the tick. */
  readonly time: number;
  /** The node's number in tree order, from 1. Unlike a path, no two nodes share it; those in dynamic subtrees get later numbers. */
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
  readonly listener: (event: NodeEvent, site: CompiledSite) => unknown;
}

function watchesOf(agent: State): readonly Watch[] {
  return (agent as AgentState).home().watchers as readonly Watch[];
}

/** Letting it through would halt the agent, and watching must change nothing. */
function logError(error: unknown): void {
  globalThis.console?.error('tickwood: an observer threw', error);
}

function reporter(site: CompiledSite): (type: NodeEvent['type'], status?: Status) => EndingAction {
  const { node } = site;
  const id = site.plan.idOffset + site.id;
  let path: Path | undefined;
  return (type, status) => (time, _context, agent) => {
    path ??= Object.freeze(site.path);
    const event = (status ? { type, status, path, time, id, node } : { type, path, time, id, node }) as NodeEvent;
    for (const { listener } of watchesOf(agent)) {
      try {
        const result = listener(event, site);
        if (result instanceof Promise) result.catch(logError);
      } catch (error) {
        logError(error);
      }
    }
  };
}

const reporting: Instrument = (site, exits, applyRule) => {
  const report = reporter(site as CompiledSite);
  const conduct = applyRule(mapExits((status) => runEnding(site, report('result', status), exits[status])));
  const reportTick = report('tick');
  const reportHalt = report('halt');
  return {
    ...conduct,
    start: runEnding(site, reportTick, conduct.start),
    resume: runEnding(site, reportTick, conduct.resume ?? resumeWithin(site)),
    resumeProtected: runEnding(site, reportTick, conduct.resumeProtected ?? resumeWithin(site)),
    onHalt(now, context, agent, fromChild) {
      try {
        return conduct.onHalt?.(now, context, agent, fromChild);
      } finally {
        reportHalt(now, context, agent);
      }
    },
  };
};

/**
 * Reports each node's ticks, results and halts for one agent, and changes none of them. Other agents, of the
 * same tree too, pay nothing. Returns the function that detaches the listener.
 * @example const detach = observe(agent, (event) => console.log(event.type, event.path.join(' > ')));
 */
export function observe<TContext>(agent: Agent<TContext>, listener: (event: NodeEvent) => void): () => void {
  const internals = internalsOf(agent);
  if (typeof listener !== 'function') throw new TypeError(mismatch('the listener', 'a function', listener));
  return listenTo(internals, (event) => listener(event));
}

export function listenTo(agent: AgentState, listener: Watch['listener']): () => void {
  const home = ownHome(agent);
  const watch: Watch = { listener };
  const setWatches = (watches: readonly unknown[]): void => {
    home.watchers = watches;
    home.program = watches.length ? home.program.instrumented(reporting) : home.program.plain;
  };
  setWatches([...home.watchers, watch]);
  return () => setWatches(home.watchers.filter((other) => other !== watch));
}
