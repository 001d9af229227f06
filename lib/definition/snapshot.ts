import type { AgentStatus } from './status.js';

/** What an agent holds for one tree. Nodes go by their number in that tree's order, from 1. */
export interface TreeMemory {
  /** Each switchable name and whether it is on; a list, node by node, where they differ. */
  switches: [string, boolean | boolean[]][];
  /** The innermost running nodes. */
  running: number[];
  /** What each node remembers. */
  nodes: Record<string, Record<string, unknown>>;
}

/** All that an agent holds. */
export interface AgentMemory extends TreeMemory {
  /** Whether the agent has been ticked since it was made or reset. */
  started: boolean;
  /** The agent's clock. */
  now: number;
  /** The agent's last time step. */
  delta: number;
  /** The agent's status. */
  status: AgentStatus;
  /** The state of the random stream. */
  random: [number, number];
  /** The events that are sent or held. */
  events?: [name: string, isSent: boolean, ...times: unknown[]][];
  /** The deadlines of cooldown groups. */
  groups?: [name: string, until: number | string][];
  /** What the game has set the switches of dynamic subtrees to. */
  chosen?: [name: string, isOn: boolean][];
  /** Whether the last tick began with a protected run. */
  protected?: boolean;
}

/** What every snapshot has. */
export interface Sealed {
  /** The format version. */
  version: number;
  /** The outline of the tree, and of any dynamic subtrees' trees, by which nodes are recognised after an edit. */
  trees?: string[];
  /** Covers all the other fields, so that damage is noticed. */
  checksum: string;
}

/** An agent's state as data that survives `JSON.stringify`. */
export interface Snapshot extends Sealed, AgentMemory {}
