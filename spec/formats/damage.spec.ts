import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fromBt } from '../../lib/formats/index.js';
import { BuildError, ParseError } from '../../lib/index.js';
import { EVERY_NODE, everyNodeTree } from '../support/every-node.js';
import { holds } from '../support/random-trees.js';
import { TRACES } from '../support/traces.js';

const scraps = fc.oneof(
  fc.constantFrom(...'{}[]",:<>?!/\\#\n\0 7', '//', '\\\\', '/0/', 'null', '1e999', '__proto__'),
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

test('a document with any value replaced gives a tree or a BuildError', () => {
  const fieldsOf = (value) =>
    typeof value === 'object' ? Object.keys(value).flatMap((key) => [[value, key], ...fieldsOf(value[key])]) : [];
  const outcomes = loadsOrRefuses(
    [
      fc.noBias(fc.nat()),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, 'task', 'subtree', 'sequence')),
    ],
    (choice, value) => {
      const document = JSON.parse(EVERY_NODE);
      const fields = fieldsOf(document);
      const [holder, key] = fields[choice % fields.length];
      holder[key] = value;
      return everyNodeTree({}, document);
    },
  );
  assert.equal(outcomes, ['BuildError', 'a tree']);
});

test('damaged .bt text gives a tree or one of our errors', () => {
  const texts = fc.constantFrom(...TRACES.get('pybt.jsonl').map(({ bt }) => bt));
  const leaves = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`d${index}`, () => true]));
  const outcomes = loadsOrRefuses([texts, edits], (text, changes) =>
    fromBt(damaged(text, changes), leaves, { resolve: (path) => (path.length % 2 ? text : undefined) }),
  );
  assert.equal(outcomes, ['BuildError', 'ParseError', 'a tree']);
});

test.run();
