import type { NodeDefinition } from '../definition/node.js';
import { conductOf, valuesOf } from './descriptor.js';
import { expand } from './expand.js';
import { enter, haltBranch } from './flow.js';
import { switchSlotsOf, whenEnabled } from './gates.js';
import { link } from './link.js';
import { type Addition, Plan } from './plan.js';
import { resumeWithin } from './resume.js';
import { type Conduct, draftOf, type PlacedSite, type SiteDraft } from './site.js';
import { ROOT_SLOT } from './state.js';
import { type Exits, finish, later, mapExits, Op, Step } from './step.js';
import { reserveSwitches } from './switch-slots.js';

/** Adds steps around a node's own. It must reserve no slots, so that agents can move between the two compilations. */
export type Instrument = (site: PlacedSite, exits: Exits, applyRule: (exits: Exits) => Conduct) => Conduct;

/** What a tree is compiled from. */
export interface Blueprint {
  readonly root: NodeDefinition;
  readonly switches: ReadonlyMap<string, boolean>;
  readonly clock: () => number;
}

function compileSite(site: SiteDraft, instrument: Instrument | undefined): void {
  const { kind, node, children, whenDisabled } = site;
  const { childOptions } = kind;
  const ofChildren = childOptions ? children.map((child) => valuesOf(child.node, childOptions)) : [];
  const applyRule = (exits: Exits): Conduct =>
    conductOf(kind.rule(site, exits, valuesOf(node, kind.options), ofChildren));
  let { start, resume, onHalt, around } = instrument ? instrument(site, site.exits, applyRule) : applyRule(site.exits);
  if (switchSlotsOf(site).length) {
    resume = whenEnabled(site, resume ?? resumeWithin(site), haltBranch(site, site.parent, whenDisabled));
    start = whenEnabled(site, start, whenDisabled);
  }
  site.start.next = around?.(start) ?? start;
  site.resume = resume;
  site.onHalt = onHalt;
}

/** Its children must have been summarised already. */
function summarise(site: SiteDraft): void {
  site.canRun ||= site.unpause !== undefined;
  site.needsHalt ||= site.onHalt !== undefined;
  if (site.parent?.thread !== site.thread) return;
  const parent = draftOf(site.parent);
  parent.canRun ||= site.canRun;
  parent.needsHalt ||= site.needsHalt;
}

/** Turns a definition into linked steps, the entry first, and the plan of the state that they work on. */
export function compile({ root, switches, clock }: Blueprint, instrument?: Instrument): { plan: Plan; steps: Step[] } {
  const sites = expand(root).map(draftOf);
  const plan = new Plan(sites, clock);
  for (const site of sites) site.start = new Step(Op.Label);
  plan.addThread(sites[0], true, ROOT_SLOT);
  reserveSwitches(plan, switches);
  const framed = (additions: readonly Addition[], last: Step): Step =>
    additions.reduceRight((next, add) => add(next, sites[0]), last);
  const entry = enter(
    sites[0],
    mapExits((status) => later(() => framed(plan.epilogues, finish(status)))),
  );
  // A parent only hands its children their exits, so tree order does what recursion would, at any depth.
  for (const site of sites) compileSite(site, instrument);
  for (let index = sites.length - 1; index >= 0; index--) summarise(sites[index]);
  return { plan, steps: link(framed(plan.prologues, entry)) };
}
