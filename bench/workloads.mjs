// Random trees in a form that every contender can take. Each leaf has source text of its own, as in a game.

const FIELDS = 8;

/** A small seeded generator, so that every process makes the same trees. */
export function randomStream(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * below);
  };
}

/**
 * A tree of exactly `size` nodes: selectors of sequences that open with checks.
 * A leaf is `{ effect, value }`: statements and an expression over the time `t` and the context `c`.
 * An action's value is 'running' while `busy` holds, and then its fixed result. An action is busy for about `busyTicks` ticks with the chance `busyPercent`.
 */
export function randomTree(seed, size, { busyPercent = 25, busyTicks = 4 } = {}) {
  const random = randomStream(seed);
  let leaves = 0;
  const condition = () => ({
    type: 'condition',
    name: `is${leaves++}`,
    effect: '',
    value: `((c.f${random(FIELDS)} + t + ${random(1024)}) & 1023) < ${300 + random(500)}`,
  });
  const action = () => {
    const field = `c.f${random(FIELDS)}`;
    const result = random(100) < 80 ? "'success'" : "'failure'";
    const step = 1 + 2 * random(8);
    const busy = random(100) < busyPercent ? `${field} & ${busyTicks - 1}` : undefined;
    return {
      type: 'do',
      name: `do${leaves++}`,
      effect: `c.sum = (c.sum * 3 + ${leaves}) & 0xfffffff; ${field} = (${field} + ${step}) & 1023;`,
      value: busy ? `${busy} ? 'running' : ${result}` : result,
      busy,
      succeeds: result === "'success'",
    };
  };
  const branch = (type, nodes) => {
    const children = [];
    const width = Math.min(nodes - 1, 2 + random(4));
    let left = nodes - 1;
    for (let index = 0; index < width; index++) {
      const others = width - index - 1;
      const opens = type === 'sequence' && index === 0 && others > 0;
      const share = Math.max(1, Math.round((left / (others + 1)) * (0.6 + random(80) / 100)));
      const count = Math.min(left - others, opens ? 1 + (random(4) === 0) : others ? share : left);
      left -= count;
      if (count > 2) children.push(branch(type === 'sequence' ? 'selector' : 'sequence', count));
      else if (count === 2) children.push({ type: 'inverter', children: [condition()] });
      else children.push(opens ? condition() : action());
    }
    return { type, children };
  };
  return branch('selector', size);
}

export function leavesOf(node) {
  return node.children ? node.children.flatMap(leavesOf) : [node];
}

let scripts = 0;

/** Evaluates source text as a script of its own, as if it were a file of the game's. */
export function evaluate(source, scope = {}) {
  return new Function(...Object.keys(scope), `'use strict'; /* ${scripts++} */ ${source}`)(...Object.values(scope));
}

/** The tree's leaf functions by name. `write(leaf)` gives the source of one. */
export function compileLeaves(root, write, scope) {
  return evaluate(`return {${leavesOf(root).map((leaf) => `${leaf.name}: ${write(leaf)}`)}};`, scope);
}

export function leafFunctions(root) {
  return compileLeaves(root, ({ effect, value }) => `(t, c) => { ${effect} return ${value}; }`);
}

export function newContext(index) {
  const random = randomStream(index);
  const field = () => random(1024);
  // `at` and `places` are the hand-written function's own state.
  return {
    sum: 0,
    at: 0,
    places: null,
    f0: field(),
    f1: field(),
    f2: field(),
    f3: field(),
    f4: field(),
    f5: field(),
    f6: field(),
    f7: field(),
  };
}

/** The core workloads. Another `seed` gives other trees of the same kinds. */
export const WORKLOADS = {
  '250 agents, 60 nodes': (seed) => ({ agents: 250, trees: [randomTree(seed, 60)] }),
  '5,000 agents, mostly running': (seed) => ({
    agents: 5000,
    trees: [randomTree(seed + 100, 30, { busyPercent: 100, busyTicks: 32 })],
  }),
  '2,000 agents over 20 trees': (seed) => ({
    agents: 2000,
    trees: Array.from({ length: 20 }, (_, index) => randomTree(seed + 200 + index, 25 + index * 3)),
  }),
  '50 agents, 3,000 nodes': (seed) => ({ agents: 50, trees: [randomTree(seed + 300, 3000)] }),
};

/** Sizes beyond the core workloads, and the tree that memory is measured with. */
export const OTHER_WORKLOADS = {
  '1 agent, 10 nodes': (seed) => ({ agents: 1, trees: [randomTree(seed + 400, 10)] }),
  '100,000 agents, 30 nodes': (seed) => ({ agents: 100_000, trees: [randomTree(seed + 500, 30)] }),
};
