// What a game does to an agent by name. A leaf may do any of it in mid-tick, from inside an inner tree too.

import type { InnerSwitch, Listened } from '../compiler/commons.js';
import type { Field } from '../compiler/fields.js';
import { commonSlotsOf, eachLevel, outermost } from '../compiler/frames.js';
import { allOn } from '../compiler/gates.js';
import { post } from '../compiler/mail.js';
import type { Layout, Plan } from '../compiler/plan.js';
import { describe } from '../definition/text.js';
import { mismatch } from '../definition/value-rule.js';
import type { AgentState } from './agent.js';
import { bringUpToDate, wake } from './home.js';
import { explore } from './inner-trees.js';

/** The lasting fields of the nodes of each name. */
function lastingByName({ sites, fields }: Layout): Map<unknown, Field[]> {
  const byName = new Map<unknown, Field[]>(sites.map(({ node }) => [node.name, []]));
  for (const field of fields) if (field.forget) byName.get(field.site.node.name)?.push(field);
  return byName;
}

function hasNode(plan: Plan, name: string): boolean {
  return typeof name === 'string' && (plan.shared(lastingByName).has(name) || plan.commons.innerNames.has(name));
}

export function everywhere(agent: AgentState, visit: (plan: Plan) => void): void {
  const { plan } = agent.home().program;
  if (plan.frames.size) outermost(agent, () => eachLevel(plan, agent, visit));
  else visit(plan);
}

/** Throws if the name is not switchable. Returns its switch for inner trees, present or to come, if the tree has any. */
function innerSwitch(agent: AgentState, name: string): InnerSwitch | undefined {
  const { plan } = agent.home().program;
  if (!explore(plan.commons).innerSwitches.has(name) && !plan.switches.byName.has(name)) {
    const trouble = hasNode(plan, name) ? 'it is not switchable' : 'no node has that name';
    throw new RangeError(`cannot switch ${describe(name)}: ${trouble}; add enabled: true to a node of that name`);
  }
  if (!plan.frames.size) return undefined;
  const inner = plan.commons.innerSwitch(name);
  plan.commons.fit(commonSlotsOf(agent));
  return inner;
}

export function setSwitch(agent: AgentState, name: string, value: 0 | 1): void {
  const inner = innerSwitch(agent, name);
  wake(agent);
  if (inner) commonSlotsOf(agent)[inner.slot] = value;
  everywhere(agent, ({ switches }) => {
    for (const slot of switches.byName.get(name) ?? []) agent.slots[slot] = value;
  });
}

export function isEnabled(agent: AgentState, name: string): boolean {
  const inner = innerSwitch(agent, name);
  bringUpToDate(agent);
  let areOn: boolean | undefined;
  everywhere(agent, ({ switches }) => {
    const slots = switches.byName.get(name);
    if (slots) areOn = areOn !== false && allOn(slots, agent.slots);
  });
  if (areOn !== undefined || !inner) return !!areOn;
  const chosen = commonSlotsOf(agent)[inner.slot];
  return chosen < 0 ? (inner.isOn ?? true) : chosen === 1;
}

/** The event, if any node listens to it. */
export function eventNamed({ commons }: Plan, name: string): Listened | undefined {
  if (typeof name !== 'string') throw new RangeError(mismatch('an event', 'a string', name));
  return explore(commons).eventsByName.get(name);
}

export function send(plan: Plan, event: Listened, agent: AgentState): void {
  wake(agent);
  post(plan, event, agent);
}

export function forget(agent: AgentState, name: string): void {
  wake(agent);
  const { plan } = agent.home().program;
  const group = explore(plan.commons).groups.get(name);
  if (group !== undefined) plan.commons.fit(commonSlotsOf(agent))[group] = -Infinity;
  else if (!hasNode(plan, name))
    throw new RangeError(`cannot forget ${describe(name)}: no node has that name or group`);
  everywhere(agent, (level) => {
    for (const field of level.shared(lastingByName).get(name) ?? []) field.forget?.(agent);
  });
}
