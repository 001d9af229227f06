// Every node type, under the name of its builder method.

export { scope, task } from './activities.js';
export { random, roundRobin } from './choice.js';
export { composite } from './composite.js';
export { alwaysFail, alwaysSucceed, guard, inverter, once } from './decorators.js';
export { effect } from './effect.js';
export { action as do, condition, counter, failure, running, success, waitUntil } from './leaves.js';
export { timeLoop, timeTrial, untilFailure, untilSuccess } from './loops.js';
export { selector, sequence } from './ordered.js';
export { parallel, reactiveParallel } from './parallel.js';
export { reactiveSelector, reactiveSequence } from './reactive.js';
export { repeat, retry } from './repeating.js';
export { subtree } from './subtree.js';
export { coroutine, doAsync } from './suspended.js';
export { disabler, enabler } from './switches.js';
export { cooldown, timeout, wait } from './timers.js';
export { utility } from './utility.js';
