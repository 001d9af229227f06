// Hosts that have the language and little else.
import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { getQuickJS } from 'quickjs-emscripten';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

const FULL = readFileSync('dist/tickwood.full.min.js', 'utf8');

/** Runs `program(tickwood)` in QuickJS, and then the function that it returns, once its promises have settled. */
async function inQuickJs(program, preamble = '') {
  const vm = (await getQuickJS()).newContext();
  const evaluate = (code) => vm.unwrapResult(vm.evalCode(code)).consume(vm.dump);
  try {
    evaluate(`${preamble};${FULL};globalThis.then = (${program})(tickwood); 0`);
    vm.runtime.executePendingJobs();
    return evaluate('then()');
  } finally {
    vm.dispose();
  }
}

test('every loader, both engines, crowds, saving and pictures work in QuickJS', async () => {
  const results = await inQuickJs(({ fromBt, fromJSON, fromMistreevous, fromBehavior3, toJSON, toText }) => () => {
    const leaves = {
      go:
        ({ to }) =>
        () =>
          to,
      yes: () => true,
    };
    const json = '{ "version": 1, "root": { "type": "do", "name": "go", "args": [{ "to": "running" }] } } // é';
    const trees = ['interpreted', 'compiled'].flatMap((engine) => [
      fromBt('> yes <', leaves, { engine }),
      fromJSON(toJSON(fromJSON(json, leaves)), leaves, { engine }),
      fromMistreevous('root { wait [5] }', { engine, timeUnit: 'seconds' }),
      fromBehavior3({ root: 'a', nodes: { a: { name: 'go', properties: { to: 'failure' } } } }, leaves, { engine }),
    ]);
    const statuses = trees.map((tree) => {
      const crowd = tree.createCrowd();
      crowd.add({});
      crowd.advance(0);
      return [...tree.createCrowd({ snapshot: crowd.snapshot(), contexts: [{}] })][0][0].status[0];
    });
    return [typeof TextEncoder, typeof structuredClone, statuses.join(''), toText(trees[2])];
  });
  assert.equal(results, ['undefined', 'undefined', 'srrfsrrf', 'wait(0.005)']);
});

test('a doAsync needs AbortController only for its signal, and a time loop names the clock that it lacks', async () => {
  const [status, withSignal, timed] = await inQuickJs(({ BehaviorTreeBuilder }) => {
    const errorOf = (builder) => {
      try {
        return builder.build().createAgent().tick(0);
      } catch (error) {
        return error.message;
      }
    };
    const agent = new BehaviorTreeBuilder()
      .doAsync('load', async () => {})
      .build()
      .createAgent();
    agent.tick(0);
    return () => [
      agent.tick(1),
      errorOf(new BehaviorTreeBuilder().doAsync('load', async (_tick, _context, _agent, signal) => signal)),
      errorOf(new BehaviorTreeBuilder().timeLoop().success().end()),
    ];
  });
  assert.equal([status, withSignal], ['success', 'load: its signal needs AbortController, which this host lacks']);
  assert.match(timed, /^timeLoop: .*performance/);
});

test('where Function makes empty functions, trees are interpreted, and insisting is an error', async () => {
  const program =
    ({ fromMistreevous }) =>
    () => {
      const load = (engine) => fromMistreevous('root { action [go] }', { engine });
      const agent = load().createAgent();
      for (let now = 0; now < 5000; now++) agent.tick(now, { go: () => 'success' });
      try {
        return [agent.status, load('compiled')];
      } catch (error) {
        return [agent.status, error.message];
      }
    };
  const [status, message] = await inQuickJs(program, 'Function = function () { return function () {}; }');
  assert.is(status, 'success');
  assert.match(message, 'needs a host that allows generated code');
});

test('the core and the loaders have no pattern with a Unicode property for a host to parse', () => {
  const contents = "export * from './lib/index.ts'; export * from './lib/formats/index.ts';";
  // For an older target, esbuild turns each such literal into a call.
  const [modern, old] = [true, false].map(
    (isSupported) =>
      buildSync({
        stdin: { contents, resolveDir: '.' },
        bundle: true,
        write: false,
        supported: { 'regexp-unicode-property-escapes': isSupported },
      }).outputFiles[0].text,
  );
  assert.ok(modern === old);
});

test.run();
