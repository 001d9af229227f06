import fc from 'fast-check';
import mistreevous from 'mistreevous';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fromBehavior3, fromBt, fromMistreevous } from '../../lib/formats/index.js';
import { BuildError, ParseError } from '../../lib/index.js';
import { EVERY_NODE, everyNodeTree } from '../support/every-node.js';
import { randomBehavior3, randomMdsl } from '../support/foreign-trees.js';
import { holds } from '../support/random-trees.js';
import { TRACES } from '../support/traces.js';

const scraps = fc.oneof(
  fc.constantFrom(...'{}[]",:<>?!/\\#\n\0 7', '//', '/*', '(', '$', '\\\\', '/0/', 'null', '1e999', '__proto__'),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(12), scraps), { minLength: 1, maxLength: 3 });
const damaged = (text, changes) =>
  changes.reduce(
    (now, [at, cut, scrap]) => now.slice(0, at % (now.length + 1)) + scrap + now.slice((at % (now.length + 1)) + cut),
    text,
  );

function loadsOrRefuses(arbitraries, load) {
  const seen = new Set();
  holds(
    arbitraries,
    (...values) => {
      try {
        load(...values).createAgent();
        seen.add('a tree');
      } catch (error) {
        if (!(error instanceof BuildError || (error instanceof ParseError && error.line >= 1 && error.column >= 1)))
          throw error;
        seen.add(error.name);
      }
    },
    1500,
  );
  return [...seen].sort();
}

test('damaged JSON text gives a tree or one of our errors', () => {
  assert.equal(
    loadsOrRefuses([edits], (changes) => everyNodeTree({}, damaged(EVERY_NODE, changes))),
    ['BuildError', 'ParseError', 'a tree'],
  );
});

const SECONDS = { timeUnit: 'seconds' };
const loadMdsl = (definition) => fromMistreevous(definition, { ...SECONDS, subtrees: { Registered: 'root { wait }' } });
const loadBehavior3 = (document) => fromBehavior3(document, { Act: () => () => true }, SECONDS);
const projectOf = (seed) => ({
  custom_nodes: [{ name: 'Act', category: 'action' }],
  trees: [
    { id: 'main', root: 'use', nodes: { use: { name: 'other', category: 'tree' } } },
    { id: 'other', ...randomBehavior3(seed, () => true) },
  ],
});
const seeds = fc.noBias(fc.nat());

for (const [format, documentOf, load, words] of [
  [
    'our JSON',
    () => JSON.parse(EVERY_NODE),
    (document) => everyNodeTree({}, document),
    ['task', 'subtree', 'sequence'],
  ],
  [
    "mistreevous's JSON",
    (seed) => mistreevous.convertMDSLToJSON(randomMdsl(seed).text),
    loadMdsl,
    ['root', 'branch', 'lotto', 'Named', 'constructor'],
  ],
  ['Behavior3', projectOf, loadBehavior3, ['main', 'other', 'id0', 'Limiter', 'Error', '__proto__']],
]) {
  test(`a document of ${format} with any value replaced gives a tree or a BuildError`, () => {
    const fieldsOf = (value) =>
      value && typeof value === 'object'
        ? Object.keys(value).flatMap((key) => [[value, key], ...fieldsOf(value[key])])
        : [];
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, ...words));
    const outcomes = loadsOrRefuses([seeds, values], (seed, value) => {
      const document = documentOf(seed);
      const fields = fieldsOf(document);
      const [holder, key] = fields[seed % fields.length];
      holder[key] = value;
      return load(document);
    });
    assert.equal(outcomes, ['BuildError', 'a tree']);
  });
}

for (const [format, textOf, load] of [
  ['MDSL', (seed) => randomMdsl(seed).text, loadMdsl],
  ['Behavior3 text', (seed) => JSON.stringify(projectOf(seed)), loadBehavior3],
]) {
  test(`damaged ${format} gives a tree or one of our errors`, () =>
    assert.equal(
      loadsOrRefuses([seeds, edits], (seed, changes) => load(damaged(textOf(seed), changes))),
      ['BuildError', 'ParseError', 'a tree'],
    ));
}

test('damaged .bt text gives a tree or one of our errors', () => {
  const texts = fc.constantFrom(...TRACES.get('pybt.jsonl').map(({ bt }) => bt));
  const leaves = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`d${index}`, () => true]));
  const outcomes = loadsOrRefuses([texts, edits], (text, changes) =>
    fromBt(damaged(text, changes), leaves, { resolve: (path) => (path.length % 2 ? text : undefined) }),
  );
  assert.equal(outcomes, ['BuildError', 'ParseError', 'a tree']);
});

test.run();
