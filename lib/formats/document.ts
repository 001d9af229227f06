import type { BehaviorTree, CompositeHooks, NodeType, OwnAgent, ScopeHooks, TaskHooks } from '../core.js';

export const FORMAT_VERSION = 1;

/** A node in a JSON document. Its value and options go by the builder's names for them. */
export interface TreeNode {
  /** The builder method. */
  type: NodeType;
  /** Its name. */
  name?: string;
  /** The entry of `leaves` that it uses, where that is not its name. */
  call?: string;
  /** Makes that entry a factory, which is called once with these. */
  args?: unknown[];
  /** Its children. */
  children?: TreeNode[];
  [option: string]: unknown;
}

/** An entry of a dynamic subtree's `trees`, where the file lists them. */
export interface ListedTree {
  key: string | number;
  /** A key of `subtrees`. */
  tree: string;
}

/** A tree as JSON. */
export interface TreeDocument {
  /** Where an editor finds the schema. */
  $schema?: string;
  /** The format version. */
  version: 1;
  /** Makes it an error for a `do` to return a boolean, as in the builder. A `do` may say otherwise for itself. */
  strict?: boolean;
  /** The top node. */
  root: TreeNode;
  /** The roots that `subtree` nodes refer to. */
  subtrees?: Record<string, TreeNode>;
}

// biome-ignore lint/suspicious/noExplicitAny: only the file knows the arguments, the states and the mapped contexts
type FromFile = any;

/** A function, hooks or a `Map` of trees that a file can name, or a factory of them. */
export type Leaf<TContext> =
  | ((tick: FromFile, context: TContext, agent: OwnAgent<TContext>, signal: AbortSignal) => unknown)
  | TaskHooks<TContext, FromFile, FromFile>
  | ScopeHooks<TContext, FromFile, FromFile>
  | CompositeHooks<TContext, FromFile, FromFile>
  | ReadonlyMap<FromFile, BehaviorTree<FromFile>>
  // A factory of any arguments. It has no call signature, which would stop inline leaves from getting their types.
  | CallableFunction;

/** What a file's names stand for. Only own properties count; for a class or its instance, use `methodsOf`. */
export type Leaves<TContext> = Readonly<Record<string, Leaf<TContext>>>;
