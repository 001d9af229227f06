import type { NodeDefinition } from './node.js';
import {
  AMOUNT,
  COUNT,
  DURATION,
  FLAG,
  FUNCTION,
  oneOf,
  SPAN,
  TEXT,
  type ValueRule,
  type ValueRules,
} from './value-rule.js';

/** How a node type is written. The builder, the validation, the loaders and the JSON Schema all read this. */
export interface NodeShape {
  readonly children: 'none' | 'one' | 'some' | 'any';
  /** The options that the builder takes as leading arguments, in order. */
  readonly leading: readonly string[];
  readonly options: ValueRules;
}

const required = (rule: ValueRule): ValueRule => ({ ...rule, required: true });
const orElse = (rule: ValueRule, value: unknown): ValueRule => ({ ...rule, default: value });

function shape(children: NodeShape['children'], leading: ValueRules = {}, options: ValueRules = {}): NodeShape {
  return {
    children,
    leading: Object.keys(leading),
    options: {
      name: TEXT,
      ...leading,
      ...options,
      enabled: FLAG,
      weight: { ...AMOUNT, expects: `${AMOUNT.expects}, or a function`, orFunction: true, default: 1 },
      score: FUNCTION,
    },
  };
}

const OFF = orElse(FLAG, false);
const ON = orElse(FLAG, true);
const TIMES: ValueRule = {
  ...COUNT,
  expects: 'a whole number, 0 or more',
  minimum: 0,
  orInfinity: true,
  default: Infinity,
};

const CALLED = { name: required(TEXT), fn: required(FUNCTION) };
const HOOKED = { name: required(TEXT), hooks: required({ expects: 'an object of functions', type: 'object' }) };
const TIMED = { duration: required(DURATION) };
const ORDERED = { shuffle: OFF, keepPlace: OFF, runsParent: ON };

const CHECK = shape('none', CALLED);
const UNSAVABLE = shape('none', CALLED, { restartOnLoad: OFF });
const CONSTANT = shape('none');
const RESUMING = shape('any', {}, ORDERED);
const COMPOSITE = shape('any');
const UNTIL_LOOP = shape('some', {}, { ...ORDERED, maxPerTick: orElse(COUNT, 10_000) });
const TIME_LOOP = shape('some', { budget: orElse(SPAN, 5) }, ORDERED);
const DECORATOR = shape('one');
const SWITCHER = shape('one', { target: required(TEXT) });

const TABLE = {
  do: CHECK,
  effect: CHECK,
  condition: CHECK,
  waitUntil: CHECK,
  task: shape('none', HOOKED),
  doAsync: UNSAVABLE,
  coroutine: UNSAVABLE,
  wait: shape('none', TIMED),
  success: CONSTANT,
  failure: CONSTANT,
  running: CONSTANT,
  counter: shape('none', { max: orElse(COUNT, 1) }, { resetEachTick: ON }),
  subtree: shape('none', { tree: required({ expects: 'a built tree', type: 'object' }) }, { context: FUNCTION }),

  sequence: RESUMING,
  selector: RESUMING,
  reactiveSequence: COMPOSITE,
  reactiveSelector: COMPOSITE,
  parallel: shape('any', {}, { successes: COUNT }),
  reactiveParallel: shape('any', {}, { successes: COUNT, verdict: oneOf('last') }),
  random: COMPOSITE,
  roundRobin: COMPOSITE,
  utility: shape('any', {}, { stickiness: orElse(SPAN, 0) }),
  untilSuccess: UNTIL_LOOP,
  untilFailure: UNTIL_LOOP,
  timeLoop: TIME_LOOP,
  timeTrial: TIME_LOOP,

  inverter: DECORATOR,
  alwaysSucceed: DECORATOR,
  alwaysFail: DECORATOR,
  repeat: shape('one', { times: TIMES }),
  retry: shape('one', { attempts: TIMES }),
  guard: shape('one', CALLED),
  timeout: shape('one', TIMED),
  cooldown: shape('one', TIMED, { after: orElse(oneOf('success', 'exit'), 'success') }),
  once: DECORATOR,
  scope: shape('one', HOOKED),
  enabler: SWITCHER,
  disabler: SWITCHER,
};

/** The name of a kind of node, which is also the builder method that adds it. */
export type NodeType = keyof typeof TABLE;

export const NODE_TABLE: Readonly<Record<NodeType, NodeShape>> = TABLE;

/** An option's value, or its default. */
export function optionOf<T>(node: NodeDefinition, key: string): T {
  return (node[key] ?? NODE_TABLE[node.type].options[key].default) as T;
}
