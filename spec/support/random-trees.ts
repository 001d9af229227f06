// Random trees of every node, and random things to do to their agents, for the property tests.
import fc from 'fast-check';
import { TickError } from '../../lib/index.js';
import { STATUSES } from './kit.js';
import { throughBuilder } from './traces.js';

const ORDERED = ['sequence', 'selector', 'untilSuccess', 'untilFailure', 'timeLoop', 'timeTrial'];
const COMPOSITES = [
  ...ORDERED,
  'sequence',
  'selector',
  'reactiveSequence',
  'reactiveSelector',
  'reactiveSelector',
  'parallel',
  'reactiveParallel',
  'random',
  'roundRobin',
  'utility',
];
const DECORATORS = [
  'inverter',
  'alwaysSucceed',
  'alwaysFail',
  'repeat',
  'retry',
  'guard',
  'timeout',
  'cooldown',
  'once',
  'scope',
  'enabler',
  'disabler',
  'subtree',
];
const SAVABLE_LEAVES = [
  'do',
  'do',
  'effect',
  'condition',
  'waitUntil',
  'task',
  'task',
  'task',
  'wait',
  'success',
  'failure',
  'running',
  'counter',
];

function dice(seed) {
  let state = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) | 1;
  const roll = (below) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 4) % below;
  };
  return { roll, pick: (choices) => choices[roll(choices.length)], oneIn: (odds) => roll(odds) === 0 };
}

function randomRoot(seed, size, leafTypes) {
  const { roll, pick, oneIn } = dice(seed);
  const switches = [];
  let count = 0;
  const duration = (name) => pick([0, 1, 2, 3, [0.5, 4], { call: `${name}:duration` }]);
  const grow = (nodes, parent, targets) => {
    const name = `n${count++}`;
    let type = nodes < 2 ? pick(leafTypes) : nodes < 3 || oneIn(3) ? pick(DECORATORS) : pick(COMPOSITES);
    if (/abler/.test(type) && !targets.length) type = 'inverter';
    const node = { type, name };
    if (oneIn(8)) {
      node.enabled = !oneIn(4);
      switches.push(name);
      targets.push(name);
    }
    if (parent === 'random') node.weight = pick([0, 1, 3, { call: `${name}:weight` }]);
    if (parent === 'utility') node.score = { call: `${name}:score` };
    if (/^(wait|timeout|cooldown)$/.test(type)) node.duration = duration(name);
    if (type === 'cooldown') node.after = pick(['success', 'exit']);
    if (type === 'repeat') node.times = pick([0, 2, 3, Infinity]);
    if (type === 'retry') node.attempts = pick([0, 2, 3, Infinity]);
    if (type === 'counter') Object.assign(node, { max: 1 + roll(3), resetEachTick: oneIn(2) });
    if (type === 'utility') node.stickiness = roll(3);
    if (/abler/.test(type)) node.target = pick(targets);
    if (/^until/.test(type)) node.maxPerTick = 1 + roll(4);
    if (/^time[LT]/.test(type)) node.budget = roll(4);
    if (ORDERED.includes(type)) {
      node.shuffle = oneIn(4);
      if (oneIn(4) && [...ORDERED, 'inverter'].includes(parent)) node.runsParent = false;
      else node.keepPlace = oneIn(3);
    }
    if (type === 'subtree')
      return {
        ...node,
        tree: grow(nodes - 1, undefined, []),
        ...(oneIn(2) && { context: { call: `${name}:context` } }),
      };
    if (nodes < 2) return node;
    const width = DECORATORS.includes(type) ? 1 : Math.min(nodes - 1, 2 + roll(4));
    node.children = Array.from({ length: width }, () =>
      grow(Math.max(1, Math.round((nodes - 1) / width) + (width > 1 ? roll(3) - 1 : 0)), type, targets),
    );
    if (/arallel/.test(type) && oneIn(2)) node.successes = 1 + roll(width);
    else if (type === 'reactiveParallel' && oneIn(2)) node.verdict = 'last';
    return node;
  };
  return { root: grow(size, undefined, []), switches };
}

/** An agent's world: its log, and the dice that decide what its functions do. */
export function newWorld(seed, { troubled = false } = {}) {
  const world = { ...dice(seed), troubled, log: [], open: new Set(), faults: [], runs: 0, calls: 0 };
  return Object.assign(world, { world });
}

/** The tree's functions keep no state of their own, so that any number of agents can share them. */
function leavesFor(root, clock) {
  const leaves = {};
  const visit = ({ type, name, tree, context: mapper, children = [] }, mappedBy) => {
    const acting = (label, answer) => (_tick, context, agent) => {
      const { world } = context;
      world.log.push(label);
      clock.calls++;
      if (context.mappedBy !== mappedBy) world.faults.push(`${label} got the wrong context`);
      if (world.troubled && world.oneIn(40)) throw new Error(label);
      if (world.troubled && world.oneIn(80)) agent[world.pick(['halt', 'reset'])](context);
      return answer(world);
    };
    const status = acting(name, (world) => STATUSES[world.pick('SSFFRRR')]);
    const start = acting(`${name}.start`, (world) => {
      world.open.add(++world.runs);
      return { run: world.runs };
    });
    const stop = (tick, context, state, outcome, agent) => {
      if (!context.world.open.delete(state.run)) context.world.faults.push(`${name} stopped a run that was not open`);
      acting(`${name}.${outcome}`, () => {})(tick, context, agent);
    };
    leaves[name] =
      {
        do: status,
        task: { start, stop, update: (tick, context, _state, agent) => status(tick, context, agent) },
        scope: { start, stop },
        *coroutine(tick, context, agent) {
          const state = start(tick, context, agent);
          try {
            while (status(tick, context, agent) === 'running') yield context.world.pick([undefined, 2, [0, 3]]);
          } finally {
            stop(tick, context, state, 'finally', agent);
          }
        },
        // It never settles, so that a run stays synchronous and only a halt ends it.
        doAsync(tick, context, agent, signal) {
          const { run } = start(tick, context, agent);
          signal.onabort = () => context.world.open.delete(run) && context.world.log.push(`${name}.aborted`);
          return new Promise(() => {});
        },
      }[type] ?? acting(name, (world) => !world.oneIn(3));
    for (const option of ['duration', 'weight', 'score'])
      leaves[`${name}:${option}`] = acting(`${name}:${option}`, (world) => world.roll(4));
    leaves[`${name}:context`] = ({ world }) => ({ world, mappedBy: name });
    for (const child of children) visit(child, mappedBy);
    if (tree) visit(tree, mapper ? name : mappedBy);
  };
  visit(root, undefined);
  return leaves;
}

function scenario({ treeSeed, size, seed, commands }, leafTypes) {
  const { root, switches } = randomRoot(treeSeed, size, leafTypes);
  // The clock moves with every reading too, so that a time loop over constant leaves ends.
  const clock = { calls: 0 };
  const leaves = leavesFor(root, clock);
  return {
    seed,
    commands,
    build: (options) => throughBuilder(root, leaves, { ...options, clock: () => clock.calls++ }),
    /** Carries out one command, and logs its outcome and the running leaves. */
    perform(agent, world, [verb, amount]) {
      try {
        if (verb === 'advance') world.log.push(agent.advance(amount / 2, world));
        else if (verb === 'halt' || verb === 'reset') agent[verb](world);
        else if (switches.length) agent[verb](switches[amount % switches.length]);
      } catch (error) {
        if (!(error instanceof TickError) || !/^n\d/.test(error.cause.message)) throw error;
        world.log.push(`${error.path.at(-1)} threw ${error.cause.message}`);
        if (world.open.size) world.faults.push('an error left something running');
      }
      if (agent.status === 'ready' && world.open.size) world.faults.push('a halt left something running');
      world.log.push(`${agent.status}: ${agent.running().map(({ name }) => name)}`);
    },
    toString: () => JSON.stringify({ root, seed, commands }),
  };
}

const verbs = fc.oneof(
  { weight: 8, arbitrary: fc.constant('advance') },
  { weight: 2, arbitrary: fc.constantFrom('halt', 'reset', 'enable', 'disable') },
);

export function scenarios({ savable = false, maxSize = 40 } = {}) {
  const leafTypes = savable ? SAVABLE_LEAVES : [...SAVABLE_LEAVES, 'coroutine', 'doAsync'];
  return fc
    .record({
      treeSeed: fc.noBias(fc.integer()),
      size: fc.noBias(fc.integer({ min: 1, max: maxSize })),
      seed: fc.noBias(fc.integer()),
      commands: fc.array(fc.tuple(verbs, fc.nat(4)), { minLength: 5, maxLength: 40, size: 'max' }),
    })
    .map((choices) => scenario(choices, leafTypes));
}

/** Plays a scenario's commands on one agent and returns its world. */
export function playOut({ seed, commands, perform }, agent, options) {
  const world = newWorld(seed, options);
  for (const command of commands) perform(agent, world, command);
  return world;
}

/** PROPERTY_SEED and PROPERTY_RUNS make a longer hunt out of the same properties. */
export function holds(arbitraries, predicate, runs = 200) {
  const { PROPERTY_SEED = 20270101, PROPERTY_RUNS = 1 } = process.env;
  fc.assert(fc.property(...arbitraries, predicate), {
    seed: Number(PROPERTY_SEED),
    numRuns: runs * Number(PROPERTY_RUNS),
    includeErrorInReport: true,
  });
}
