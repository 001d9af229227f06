import type { NodeDefinition } from '../definition/node.js';
import { link } from '../graph/link.js';
import { Plan } from '../graph/plan.js';
import { Site } from '../graph/site.js';
import { ROOT_SLOT } from '../graph/state.js';
import { finish, later, mapExits, run, type Step } from '../graph/step.js';
import { enter, type Rule } from '../graph/toolkit.js';
import { findChecks } from './checks.js';
import { detached, haltUnreached, isDetached } from './detached.js';
import { RULES } from './rules.js';
import { reserveSwitches } from './switch-slots.js';
import { gated } from './switches.js';

/** Adds steps around a node's own. It must reserve no slots, so that agents can move between the two compilations. */
export type Instrument = (rule: Rule) => Rule;

export interface Source {
  readonly root: NodeDefinition;
  readonly switches: ReadonlyMap<string, boolean>;
  readonly clock: () => number;
}

/** Turns a definition into linked steps, the entry first, and the plan of the state that they work on. */
export function compile(source: Source, instrument?: Instrument): { plan: Plan; steps: Step[] } {
  const plan = new Plan(source.clock);
  const root = new Site(plan, source.root);
  plan.addThread(root, ROOT_SLOT);
  reserveSwitches(plan, source.switches);
  findChecks(plan);
  const exits = mapExits((status) => later(() => haltUnreached(plan, finish(status))));
  const entry = enter(root, exits);

  const compileSite = (site: Site): Step => {
    for (const child of site.children) {
      child.thread = site.thread;
      child.mapper = site.mapper;
      child.contest = site.contest;
      child.loopAllowance = site.loopAllowance;
    }
    const rule = RULES[site.node.type];
    return gated(site, (instrument?.(rule) ?? rule)(site, site.exits));
  };
  // A parent only hands its children their exits, so tree order does what recursion would, at any depth.
  for (const site of plan.sites) site.start.next = isDetached(site) ? detached(site, compileSite) : compileSite(site);
  for (let id = plan.sites.length; id > 0; id--) summarise(plan.site(id));

  const { tickSerial } = plan;
  const counted = run((_now, _context, { slots }) => void slots[tickSerial]++, entry);
  return { plan, steps: link(tickSerial < 0 ? entry : counted) };
}

/** Its children must have been summarised already. */
function summarise(site: Site): void {
  site.canRest ||= site.wake !== undefined;
  site.needsHalt ||= site.onHalt !== undefined;
  if (site.parent?.thread !== site.thread) return;
  site.parent.canRest ||= site.canRest;
  site.parent.needsHalt ||= site.needsHalt;
}
