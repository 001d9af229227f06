import type { Fault } from '../compiler/halting.js';
import type { CompiledSite } from '../compiler/site.js';
import type { State } from '../compiler/state.js';
import { describe, describeCause, labelOf, type Status, switchSlotsOf, unmetSlot } from '../core.js';
import type { StopReason } from '../runtime/home.js';

/** The kinds of thing that halt a node. */
export type CauseType =
  StopReason | 'guard' | 'branch' | 'timeout' | 'event' | 'switch' | 'verdict' | 'choice' | 'unreached';

export interface Cause {
  readonly type: CauseType;
  readonly text: string;
  /** The node that decided. */
  readonly by: CompiledSite | undefined;
}

/** How far a tick has come. */
export interface Progress {
  /** The nodes that it has entered and not left, outermost first. */
  readonly entered: readonly CompiledSite[];
  /** For each of those: its child that finished last, in this visit. */
  readonly finished: readonly ({ site: CompiledSite; status: Status } | undefined)[];
}

const STOPS = { halt: 'halt() was called', reset: 'reset() was called', tree: 'its tree was changed' };

const nameOf = ({ node }: CompiledSite): string =>
  node.name === undefined ? `the ${node.type}` : describe(labelOf(node));

/** From the site up to the root, through dynamic subtrees. */
function lineOf(site: CompiledSite): CompiledSite[] {
  const line: CompiledSite[] = [];
  for (let above: CompiledSite | undefined = site; above; above = above.parent ?? above.plan.host?.site)
    line.push(above);
  return line;
}

export function stopCause(reason: StopReason, fault: Fault | undefined): Cause {
  if (reason !== 'error') return { type: reason, text: STOPS[reason], by: undefined };
  const by = fault?.site as CompiledSite | undefined;
  return { type: reason, text: by ? `an error in ${nameOf(by)}: ${describeCause(fault?.cause)}` : 'an error', by };
}

function guardCause(guard: CompiledSite): Cause {
  return { type: 'guard', text: `the guard ${nameOf(guard)} turned ${!!guard.node.until}`, by: guard };
}

function eventCause(listener: CompiledSite): Cause {
  return { type: 'event', text: `the event ${describe(listener.node.event)} arrived`, by: listener };
}

function takeover(winner: CompiledSite, parent: CompiledSite): Cause {
  const text = `${nameOf(winner)} ${parent.node.type === 'utility' ? 'scored higher' : 'took over'}`;
  return winner.node.type === 'on' ? eventCause(winner) : { type: 'branch', text, by: winner };
}

/** The node being ticked has halted what was below it. */
function ancestorCause(by: CompiledSite, finished: Progress['finished'][number]): Cause {
  const { type } = by.node;
  if (type === 'guard') return guardCause(by);
  if (type === 'on') return eventCause(by);
  if (type === 'timeout') return { type, text: `${nameOf(by)} ran out of time`, by };
  if (finished && type !== 'composite' && type !== 'dynamicSubtree') {
    const { site, status } = finished;
    const ended = `${nameOf(site)} ${status === 'success' ? 'succeeded' : 'failed'}`;
    if (/parallel/i.test(type)) return { type: 'verdict', text: `${ended}, which ended ${nameOf(by)}`, by };
    return site.node.type === 'on' ? eventCause(site) : { type: 'branch', text: `${ended} before it`, by: site };
  }
  if (type === 'utility') return { type: 'choice', text: 'its score fell to 0', by };
  const verb = type === 'composite' ? 'interrupted it' : /parallel/i.test(type) ? 'ended' : 'chose otherwise';
  return { type: /parallel/i.test(type) ? 'verdict' : 'choice', text: `${nameOf(by)} ${verb}`, by };
}

/** Why a tick halts the site. The agent's slots must be those of the site's own tree. */
export function haltCause(site: CompiledSite, { entered, finished }: Progress, { slots }: State): Cause {
  const line = lineOf(site);
  const unmet =
    site.recheck && line.find(({ id, plan }) => plan === site.plan && id === slots[plan.made(unmetSlot) as number]);
  if (unmet) return guardCause(unmet);

  let shared = 0;
  while (shared < entered.length && entered[shared] === line[line.length - 1 - shared]) shared++;
  if (shared > 0 && shared < entered.length) return takeover(entered[shared], entered[shared - 1]);
  const off = line
    .slice(0, line.length - shared)
    .find((above) => above.plan === site.plan && switchSlotsOf(above).some((slot) => !slots[slot]));
  if (off) return { type: 'switch', text: `${nameOf(off)} was disabled`, by: off };
  return shared
    ? ancestorCause(entered[shared - 1], finished[shared - 1])
    : { type: 'unreached', text: 'the tick did not reach it', by: undefined };
}
