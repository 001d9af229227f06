import {
  type Agent,
  type AgentStatus,
  type BehaviorTree,
  expand,
  innermostRunning,
  isActivity,
  KINDS,
  mismatch,
  type NodeDefinition,
  printable,
  withAncestors,
} from '../core.js';
import type { Origin } from '../definition/node.js';
import type { AgentState } from '../runtime/agent.js';

/** What an agent shows on a node without being observed. Only the root has a last status. */
export type NodeState = Exclude<AgentStatus, 'ready'> | 'disabled';

/** A node of the expanded tree, as every view shows it. Its texts hold no control characters. */
export interface Row {
  /** Its number in tree order, from 1. */
  readonly id: number;
  readonly depth: number;
  readonly node: NodeDefinition;
  readonly parent: Row | undefined;
  readonly children: Row[];
  readonly name: string | undefined;
  /** Its type, with the options that are not at their default. */
  readonly kind: string;
  readonly isActivity: boolean;
  state?: NodeState;
}

export const GLYPHS: Readonly<Record<NodeState | 'halted', string>> = {
  running: '▶',
  success: '✓',
  failure: '✗',
  halted: '■',
  error: '!',
  disabled: '⊘',
};

const MAX_ARGS_SHOWN = 60;

export function internalsOf(agent: Agent<never>): AgentState {
  if (!(agent as AgentState | undefined)?.home)
    throw new TypeError(mismatch('the agent', 'from tree.createAgent() or crowd.add()', agent));
  return agent as AgentState;
}

/** The node's options that are worth showing, as text. */
export function optionsOf(node: NodeDefinition): [key: string, value: string][] {
  const shown: [string, string][] = [];
  const origin = node.origin as Origin | undefined;
  const { options, leafOption } = KINDS[node.type];
  for (const [key, rule] of Object.entries(options)) {
    const value = node[key];
    const { call, args } = origin?.[key] ?? {};
    const written = JSON.stringify(args ?? []).slice(1, -1);
    const called = `${call}(${written.length > MAX_ARGS_SHOWN ? `${written.slice(0, MAX_ARGS_SHOWN)}…` : written})`;
    if (rule.isTree && call !== undefined) shown.push([key, call]);
    else if (key === leafOption) {
      if (args || (call !== undefined && call !== node.name)) shown.push(['call', called]);
    } else if (key !== 'name' && value !== undefined && value !== rule.default) {
      if (typeof value === 'function') shown.push([key, call === undefined ? 'function' : called]);
      else shown.push([key, Array.isArray(value) ? value.join(' to ') : String(value)]);
    }
  }
  return shown.map(([key, value]) => [key, printable(value)]);
}

function kindOf(node: NodeDefinition): string {
  const { leading } = KINDS[node.type];
  const options = optionsOf(node).map(([key, value]) => (leading.includes(key) ? value : `${key}: ${value}`));
  return options.length ? `${node.type}(${options.join(', ')})` : node.type;
}

export function flatten(root: NodeDefinition): Row[] {
  const rows: Row[] = [];
  // A subtree's nodes come up once for each use.
  const kinds = new Map<NodeDefinition, string>();
  for (const site of expand(root)) {
    const { id, node } = site;
    const parent = site.parent && rows[site.parent.id - 1];
    const kind = kinds.get(node) ?? kindOf(node);
    kinds.set(node, kind);
    const name = node.name && printable(node.name);
    const depth = parent ? parent.depth + 1 : 0;
    const row: Row = { id, depth, node, parent, children: [], name, kind, isActivity: isActivity(site) };
    rows.push(row);
    parent?.children.push(row);
  }
  return rows;
}

export function runningIds(agent: AgentState): number[] {
  return [...withAncestors(innermostRunning(agent.home().program.plan, agent))].map((site) => site.id);
}

export function isSwitchedOff(agent: AgentState, { id }: Row): boolean {
  const { plan } = agent.home().program;
  const switchSlot = plan.switches.bySite.get(plan.site(id));
  return switchSlot !== undefined && !agent.slots[switchSlot];
}

/** The tree's nodes in order, with the agent's state if there is one. */
export function rowsOf(tree: BehaviorTree<never>, agent?: Agent<never>): Row[] {
  if (!tree?.root) throw new TypeError(mismatch('the tree', 'a built tree', tree));
  const rows = flatten(tree.root);
  if (agent === undefined) return rows;
  const internals = internalsOf(agent);
  if (internals.home().program.settings.root !== tree.root) throw new TypeError('the agent belongs to another tree');
  if (agent.status !== 'ready') rows[0].state = agent.status;
  for (const row of rows) if (isSwitchedOff(internals, row)) row.state = 'disabled';
  for (const id of runningIds(internals)) rows[id - 1].state = 'running';
  return rows;
}
