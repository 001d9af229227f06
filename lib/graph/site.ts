import type { Path } from '../definition/errors.js';
import { labelOf, type NodeDefinition } from '../definition/node.js';
import type { Plan } from './plan.js';
import type { Action, State } from './state.js';
import { type Exits, Kind, Step } from './step.js';

/**
 * A part of the tree in which at most one branch runs: the root, a child of a parallel, or a node
 * with `runsParent: false`. Its slot holds the id of the innermost running node, and that one number
 * says which of its nodes are running. Zero or less means none.
 */
export interface Thread {
  readonly slot: number;
  readonly top: Site;
}

/** Says that while `child` is ticked, another child of its reactive parent may be running still. */
export interface Contest {
  readonly parent: Site;
  readonly child: Site;
  /** Whether an activity in `child` displaces that other one only if a check comes before it. */
  readonly needsCheck: boolean;
  /** The parent of the outermost contest in the same thread. */
  readonly top: Site;
  readonly outer: Contest | undefined;
}

/** Called when a running node is halted. `fromChild` is false if the halt began at the node itself. */
export type HaltHook = (now: number, context: unknown, agent: State, fromChild: boolean) => unknown;

/** A subtree's context mapper. `refresh` maps the context into the agent's `held[entry]`, which is vacant between runs. */
export interface Mapper {
  readonly site: Site;
  readonly entry: number;
  readonly refresh: Action;
}

/** One use of a node in the expanded tree, and what compiling has learnt about it. */
export class Site {
  readonly plan: Plan;
  readonly node: NodeDefinition;
  readonly parent: Site | undefined;
  readonly children: Site[] = [];
  /** Its number in tree order, from 1. Its descendants have the ids after it, up to but not including `end`. */
  readonly id: number;
  readonly end: number;

  /** The slot of its switch, if it is switchable. */
  switchSlot: number | undefined = undefined;
  /** For an enabler or a disabler: the slots that it sets. */
  targets: { low: number; high: number } = undefined as never;

  // Set by the parent's rule.
  exits: Exits = undefined as never;
  whenDisabled: Step = undefined as never;
  thread: Thread = undefined as never;
  /** The nearest context mapper above it. */
  mapper: Mapper | undefined = undefined;
  /** The innermost contest around it. */
  contest: Contest | undefined = undefined;
  /** The id of the last check before it in tree order, or its own if it is switchable. */
  lastCheck = 0;
  /** For an `effect`: whether it prepares for an activity or a `wait`. */
  isPrelude = false;
  /** The outermost loop around it keeps the count of child ticks left in this slot. */
  loopAllowance = -1;

  // Set by its own rule.
  /** Begins a run. */
  readonly start = new Step(Kind.Label);
  /** Goes on with a run. Without it, a tick jumps straight to whatever is running below. */
  resume: Step | undefined = undefined;
  /** Goes on with a run in which this node was itself the innermost running one. */
  wake: Step | undefined = undefined;
  onHalt: HaltHook | undefined = undefined;

  // Known once all rules have run.
  /** Whether it can be left running in its thread. */
  canRest = false;
  /** Whether it or a node below has an `onHalt`. */
  needsHalt = false;

  constructor(plan: Plan, node: NodeDefinition, parent?: Site) {
    this.plan = plan;
    this.node = node;
    this.parent = parent;
    this.id = plan.sites.push(this);
    this.end = 0;
    for (const child of node.children) this.children.push(new Site(plan, child, this));
    this.end = plan.sites.length + 1;
  }

  contains(id: number): boolean {
    return id >= this.id && id < this.end;
  }

  get path(): Path {
    const path: string[] = [];
    for (let site: Site | undefined = this; site; site = site.parent) path.push(labelOf(site.node));
    return path.reverse();
  }
}
