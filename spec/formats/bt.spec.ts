import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fromBt, fromJSON, methodsOf, toJSON } from '../../lib/formats/index.js';
import { BuildError, ParseError, TickError } from '../../lib/index.js';
import { onBothEngines, stage, thrown } from '../support/kit.js';
import { BT_SPELLINGS } from '../support/spellings.js';
import { replay, TRACES } from '../support/traces.js';

const leaves = { a: () => true, b: () => false };
const withFiles = (files) => ({ resolve: (path) => files[path] });

for (const [name, respell] of Object.entries(BT_SPELLINGS)) {
  onBothEngines(test, `PyBT's traces replay from text with ${name}`, (options) => {
    for (const recorded of TRACES.get('pybt.jsonl'))
      replay(recorded, options, (scripted, build) => fromBt(respell(recorded.bt), scripted, build));
  });
}

onBothEngines(test, "PyBT's traces replay with names in other scripts, through an import with spaces", (options) => {
  const rename = (text) => text.replace(/\bd(?=\d)/g, 'шаг_一步_चरण');
  for (const recorded of TRACES.get('pybt.jsonl')) {
    replay(recorded, options, (scripted, build) => {
      const renamed = Object.fromEntries(Object.entries(scripted).map(([name, leaf]) => [rename(name), leaf]));
      return fromBt(':my trees/Main Tree.BT  # all of it', renamed, {
        ...build,
        ...withFiles({ 'my trees/Main Tree.BT': rename(recorded.bt) }),
      });
    });
  }
});

onBothEngines(test, 'a leaf may return a boolean or be task hooks, after conversion to JSON too', (options) => {
  const s = stage();
  const mixed = { ...leaves, walk: s.task('walk', 'RS')[1], odd: () => 1 };
  const converted = toJSON(fromBt('?b>a walk<!', { ...mixed, walk: () => true }));
  for (const tree of [fromBt('?b>a walk<!', mixed, options), fromJSON(converted, mixed, options)]) {
    assert.match(s.play(tree.createAgent(), 2).join(' '), /^walk.start walk (R walk )?walk.success S/);
  }
  thrown(() => fromBt('odd', mixed, options).createAgent().tick(0), TickError, /not 1/);
});

test('an import may share its line with brackets, and be used twice', () => {
  const tree = fromBt('? > :a b.bt <\n :"a b.bt" !', leaves, withFiles({ 'a b.bt': 'a' }));
  assert.equal(toJSON(tree), toJSON(fromBt('? > a < a !', leaves)));
});

test('a path ends at a bracket or its closing quote, and is tried beside its importer first', () => {
  const files = {
    'x/main': '>:idle< ',
    'y/main': '> :"../x/idle" :"#1" :idle\n<',
    'x/idle': 'a',
    idle: 'b',
    '#1': 'b',
  };
  assert.equal(
    toJSON(fromBt('?\n:x/main\n:y/main\n!', leaves, withFiles(files))),
    toJSON(fromBt('? > a < > a b b < !', leaves)),
  );
});

test('an accent saved as two characters finds its leaf', () => {
  assert.is(
    fromBt('écoute', { 'e\u0301coute': () => true })
      .createAgent()
      .tick(0),
    'success',
  );
  assert.is(
    fromBt('e\u0301coute', { écoute: () => true })
      .createAgent()
      .tick(0),
    'success',
  );
});

const doubling = Object.fromEntries(
  Array.from({ length: 41 }, (_, n) => [`f${n}`, n < 40 ? `>\n:f${n + 1}\n:f${n + 1}\n<` : 'a']),
);
const FILES = { broken: '\n> a !', one: ':two', two: '> :one <', big: `a #${'x'.repeat(4_000_000)}`, ...doubling };

const SYNTAX_ERRORS = [
  ['# nothing', 1, 1, /no tree/],
  ['>\r\n  ? a\r\n  <\r\n<', 3, 3, /"<" cannot close the "\?" opened at line 2, column 3; that takes "!"/],
  ['>\n  /2/ a', 2, 3, /"\/2\/" opened at line 2, column 3 is never closed/],
  ['a <', 1, 3, /nothing to close/],
  ['a\nb', 2, 1, /one root/],
  ['// a \\', 1, 6, /two backslashes/],
  ['/x/ a \\\\', 1, 1, /whole number n/],
  ['> \u200ba <', 1, 3, /U\+200B/],
  ['“a”', 1, 1, /unexpected "“"/],
  [`/${' '.repeat(2_000_000)}x`, 1, 1, /whole number n/],
  ['語'.repeat(3_000_000), 1, 1, /shorter than 4096/],
  [`#${'🐺'.repeat(2_400_000)}`, 1, 1, /no tree/],
  [`#語\n${' '.repeat(9_000_000)}`, 1, 1, /no tree/],
  ['> a, b <', 1, 4, /unexpected ","/],
  ['> a \u001b <', 1, 5, /unexpected "\\u001b"/],
  ['> :\n<', 1, 3, /needs a path/],
  ['> :gone <', 1, 3, /cannot import "gone" into the main text/],
  [':broken', 2, 5, /^broken:2:5: /],
  [':one', 1, 3, /cycle of imports: "one" -> "two" -> "one"/],
  ['>\n:big\n:big\n:big\n<', 4, 1, /size limit of 10 MB/],
  ['>'.repeat(100_000), 1, 501, /depth limit of 500/],
  [`>${' a'.repeat(200_000)}<`, 1, 200_001, /size limit of 100,000/],
];

SYNTAX_ERRORS.forEach(([text, line, column, message], index) => {
  test(`syntax error ${index} is a ParseError: ${message}`, () => {
    const error = thrown(() => fromBt(text, leaves, withFiles(FILES)), ParseError, message);
    assert.equal([error.line, error.column], [line, column]);
  });
});

test('imports that double or never end are refused', () => {
  thrown(() => fromBt(':f0', leaves, withFiles(FILES)), ParseError, /size limit of 10 MB/);
  thrown(() => fromBt(':f23', leaves, withFiles(FILES)), BuildError, /size limit of 100,000/);
  thrown(() => fromBt(':x', leaves, { resolve: (path) => `:${path}x` }), ParseError, /depth limit of 500/);
  thrown(() => fromBt(':x', leaves), ParseError, /the option resolve is needed/);
});

test('a mistake in well-formed text gives its file and line', () => {
  thrown(
    () => fromBt(':part', leaves, withFiles({ part: '>\n aa <' })),
    BuildError,
    /unknown leaf "aa"; did you mean "a"\? \(part:2:2\)/,
  );
  thrown(() => fromBt('/3/ a b \\\\', leaves), BuildError, /successes must be at most.*\(line 1, column 1\)/);
  thrown(() => fromBt(undefined, leaves), BuildError, /must be a string/);
  thrown(() => fromBt('a', null), BuildError, /leaves must be an object/);
});

class Animal {
  calls = [];
  eat(...args) {
    return this.calls.push(args) > 0;
  }
  get mood() {
    throw new Error('a getter ran');
  }
}

class Wolf extends Animal {
  howl() {
    return 'running';
  }
}

onBothEngines(test, "methodsOf takes an instance's or a class's methods, inherited ones too", (options) => {
  const wolf = new Wolf();
  const own = fromBt('> eat howl <', methodsOf(wolf), options).createAgent();
  const shared = fromBt('> eat howl <', methodsOf(Wolf), options).createAgent();
  assert.equal([own.tick(1, 'state'), shared.tick(2, wolf)], ['running', 'running']);
  assert.equal(wolf.calls, [
    [1, 'state', own],
    [2, shared],
  ]);
  for (const actor of [wolf, Wolf]) assert.equal(Object.keys(methodsOf(actor)).sort(), ['eat', 'howl']);
  thrown(() => methodsOf(null), BuildError, /an object or a class/);
});

test("a class's method gets a doAsync's signal, and is refused where it would have no context", () => {
  const wolf = new Wolf();
  wolf.eat = async (...args) => void wolf.calls.push(args);
  const load = (root) => fromJSON({ version: 1, root, subtrees: { part: { type: 'success' } } }, methodsOf(Wolf));
  load({ type: 'doAsync', name: 'eat' }).createAgent().tick(0, wolf);
  assert.instance(wolf.calls[0][2], AbortSignal);
  thrown(() => load({ type: 'do', name: 'eat', args: [] }), BuildError, /neither a factory/);
  thrown(() => load({ type: 'subtree', tree: 'part', context: { call: 'eat' } }), BuildError, /nor a context mapper/);
  thrown(() => fromBt('howl', wolf), BuildError, /use methodsOf/);
});

test('an import may be typed with backslashes', () => {
  const files = { 'parts/fight.bt': ':moves\\kick.bt', 'parts/moves/kick.bt': 'kick', 'as\\typed.bt': 'kick' };
  for (const text of [':parts\\fight.bt', ':as\\typed.bt'])
    assert.is(fromBt(text, { kick: () => true }, withFiles(files)).root.name, 'kick');
});

test.run();
