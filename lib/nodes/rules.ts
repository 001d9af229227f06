import type { NodeType } from '../definition/node-table.js';
import type { Rule } from '../graph/toolkit.js';
import { scope, task } from './activities.js';
import { random, roundRobin } from './choice.js';
import { always, guard, inverter, once, repeating } from './decorators.js';
import { action, condition, counter, effect, failure, running, success, waitUntil } from './leaves.js';
import { timeLoop, timeTrial, untilFailure, untilSuccess } from './loops.js';
import { selector, sequence } from './ordered.js';
import { parallel } from './parallel.js';
import { reactive } from './reactive.js';
import { subtree } from './subtree.js';
import { coroutine, doAsync } from './suspended.js';
import { switching } from './switches.js';
import { cooldown, timeout, wait } from './timers.js';
import { utility } from './utility.js';

export const RULES: Readonly<Record<NodeType, Rule>> = {
  do: action,
  effect,
  condition,
  waitUntil,
  task,
  doAsync,
  coroutine,
  wait,
  success,
  failure,
  running,
  counter,
  subtree,

  sequence,
  selector,
  reactiveSequence: reactive('success', 'failure'),
  reactiveSelector: reactive('failure', 'success'),
  parallel: parallel(false),
  reactiveParallel: parallel(true),
  random,
  roundRobin,
  utility,
  untilSuccess,
  untilFailure,
  timeLoop,
  timeTrial,

  inverter,
  alwaysSucceed: always('success'),
  alwaysFail: always('failure'),
  repeat: repeating('success', 'times'),
  retry: repeating('failure', 'attempts'),
  guard,
  timeout,
  cooldown,
  once,
  scope,
  enabler: switching(1),
  disabler: switching(0),
};
