import type { Descriptor, NodeKind } from '../compiler/descriptor.js';
import type { NodeType } from '../definition/node.js';
import { FLAG, TEXT, type ValueRule, type ValueRules } from '../definition/value-rule.js';
import * as list from './list.js';

const DESCRIPTORS: [string, Descriptor][] = Object.entries(list);

/** Each option that is for the children of one node type, with that type. */
export const CHILD_OPTIONS = DESCRIPTORS.flatMap(([type, { childOptions = {} }]) =>
  Object.entries(childOptions).map(([key, rule]): [string, string, ValueRule] => [key, type, rule]),
);

const OF_ANY_NODE: ValueRules = {
  enabled: FLAG,
  key: TEXT,
  note: TEXT,
  ...Object.fromEntries(CHILD_OPTIONS.map(([key, , rule]) => [key, { ...rule, required: false }])),
};

function kindOf(descriptor: Descriptor): NodeKind {
  const { args = {}, options } = descriptor;
  const leading = Object.keys(args);
  const ownOptions = { ...args, ...options };
  return {
    ...descriptor,
    leading,
    ownOptions,
    options: { name: TEXT, ...ownOptions, ...OF_ANY_NODE },
    leafOption: leading.find((key) => key === 'fn' || key === 'hooks'),
    treeOption: leading.find((key) => args[key].isTree),
  };
}

export const KINDS = Object.fromEntries(
  DESCRIPTORS.map(([type, descriptor]) => [type, kindOf(descriptor)]),
) as Readonly<Record<NodeType, NodeKind>>;
