import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BuildError } from '../../lib/index.js';
import { builder, linesFrom, ODD_NAMES, stage, thrown } from '../support/kit.js';

/** Runs `action` and returns the source of each function that was generated meanwhile. */
function generatedDuring(action) {
  const sources = [];
  const real = globalThis.Function;
  globalThis.Function = new Proxy(real, {
    construct: (target, args) => sources.push(args.join()) && new target(...args),
  });
  try {
    action();
  } finally {
    globalThis.Function = real;
  }
  return sources;
}

const slowCount = () =>
  builder()
    .sequence()
    .each(Array(200).keys(), (b, index) => b.do('step', (tick) => (tick % 200 === index ? 'running' : 'success')))
    .end();

test("'auto' generates nothing for a cold tree, and a hot one a piece at a time, without a change in behaviour", () => {
  const [auto, interpreted] = [undefined, { engine: 'interpreted' }].map((options) =>
    slowCount().build(options).createAgent(),
  );
  const s = stage();
  assert.equal(
    generatedDuring(() => s.play(auto, 100)),
    [],
  );
  s.play(interpreted, 100);
  const piecesPerTick = Array.from(
    { length: 5000 },
    () => generatedDuring(() => assert.equal(s.play(auto, 1), s.play(interpreted, 1))).length,
  );
  assert.is(Math.max(...piecesPerTick), 1);
  assert.ok(piecesPerTick.filter(Boolean).length > 1);
});

test("'auto' generates nothing in a crowd's first frame", () => {
  const crowd = slowCount().build().createCrowd();
  for (let count = 0; count < 5000; count++) crowd.add({});
  const pieces = [0.25, 0.5, 0.75].map((now) => generatedDuring(() => crowd.tick(now)).length);
  assert.equal(pieces, [0, 0, 1]);
});

test("a hot 'auto' tree runs on its generated code", () => {
  const agent = builder()
    .do('where', (_tick, seen) => (seen?.push(new Error().stack) ? 'success' : 'failure'))
    .build()
    .createAgent();
  const stacks = [];
  agent.tick(0, stacks);
  stage().play(agent, 5000);
  agent.advance(1, stacks);
  assert.equal(
    stacks.map((stack) => /at tickwood\d+/.test(stack)),
    [false, true],
  );
});

test("'interpreted' never generates code", () => {
  assert.equal(
    generatedDuring(() => stage().play(slowCount().build({ engine: 'interpreted' }).createAgent(), 5000)),
    [],
  );
});

test("generated code holds none of the user's text", () => {
  const sourceFor = (names) =>
    generatedDuring(() =>
      builder()
        .sequence()
        .each(names, (b, name) => b.do(name, () => 'success', { enabled: true }))
        .end()
        .build({ engine: 'compiled' }),
    )
      .join()
      .replace(/tickwood\d+/g, '');
  assert.is(sourceFor(ODD_NAMES), sourceFor(ODD_NAMES.map((_, index) => `plain${index}`)));
});

test("where the host forbids generated code, the default works and 'compiled' says why it cannot", () => {
  const program = `
    import { BehaviorTreeBuilder } from './.spec/lib/index.js';
    const chain = () => new BehaviorTreeBuilder().repeat(5000).success().end();
    const agent = chain().build().createAgent();
    while (agent.advance(1) === 'running');
    console.log(agent.now);
    try { chain().build({ engine: 'compiled' }); } catch (error) { console.log(error.name, error.message); }`;
  const emptyFunctions = 'globalThis.Function = function () { return () => {}; };';
  for (const host of [
    ['--disallow-code-generation-from-strings', '-e', program],
    ['-e', emptyFunctions + program],
  ]) {
    const [ticks, refusal] = linesFrom(['--input-type=module', ...host], { covered: true });
    assert.is(ticks, '5000');
    assert.match(refusal, /^BuildError .*allows generated code/);
  }
});

test('an error that is no refusal stops neither that tree nor any other from getting generated code', () => {
  const hot = () => builder().do('where', () => (/at tickwood\d+/.test(new Error().stack) ? 'success' : 'failure'));
  const [unlucky, hopeless, other] = [1, 2, 3].map(() => hot().build().createAgent());
  const real = globalThis.Function;
  let attempts = 0;
  globalThis.Function = new Proxy(real, {
    construct() {
      throw new RangeError(`attempt ${++attempts}`);
    },
  });
  try {
    while (!attempts) unlucky.advance(1);
    stage().play(hopeless, 3000);
    thrown(() => hot().build({ engine: 'compiled' }), BuildError, /could not generate its code.*attempt 5/);
  } finally {
    globalThis.Function = real;
  }
  assert.equal(
    [unlucky, hopeless, other].map((agent) => stage().play(agent, 2000).at(-1)),
    ['S', 'F', 'S'],
  );
});

test.run();
