import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadTree } from '../../lib/disk/index.js';
import { fromJSON, toJSON } from '../../lib/formats/index.js';
import { BuildError, ParseError, TickError } from '../../lib/index.js';
import { builder, folderWith, onBothEngines, stage, thrown } from '../support/kit.js';

const fitsSchema = new Ajv({ strictTypes: false, keywords: ['allowComments', 'allowTrailingCommas'] }).compile(
  JSON.parse(readFileSync('dist/schema.json', 'utf8')),
);
const use = (tree) => ({ type: 'subtree', tree });
const file = (root, more) => JSON.stringify({ version: 1, root, ...more });
const FILES = {
  'main.json': file(
    { type: 'sequence', children: [use('parts/fight.json'), use('rest'), use('parts\\flee.bt')] },
    { subtrees: { rest: { type: 'do', name: 'a' } } },
  ),
  'parts/fight.json': file(use('rest'), {
    strict: true,
    subtrees: { rest: { type: 'sequence', children: [{ type: 'do', name: 'b' }, use('./flee.bt')] } },
  }),
  'parts/flee.bt': 'c',
};

onBothEngines(test, 'a tree may name other files, each with names and a strictness of its own', (options) => {
  const { action, play } = stage();
  const leaves = Object.fromEntries(['a', 'b', 'c'].map((name) => action(name, 'S')));
  const trees = [
    loadTree(join(folderWith(FILES), 'main.json'), leaves, options),
    fromJSON(FILES['main.json'], leaves, { ...options, resolve: (path) => FILES[path] }),
  ];
  for (const tree of [...trees, fromJSON(toJSON(trees[0]), leaves, options)])
    assert.equal(play(tree.createAgent(), 1), ['b c a c S']);
  const agent = fromJSON(
    FILES['main.json'],
    { ...leaves, b: () => true },
    { resolve: (path) => FILES[path] },
  ).createAgent();
  thrown(() => agent.tick(0), TickError, /> b: the result must be/);
});

test('a mistake in another file names that file', () => {
  const load = (text) => () =>
    loadTree(
      join(folderWith({ 'main.json': file(use('other.json')), ...(text && { 'other.json': text }) }), 'main.json'),
    );
  thrown(load(), BuildError, /cannot import "other.json": there is no file .*main.json:1:39/);
  thrown(load('{\n"version" 1 }'), ParseError, /other.json:2:11: expected a colon/);
  thrown(load(file({ type: 'wait' })), BuildError, /^subtree > wait: duration must be .*other.json:1:21/);
  thrown(load('{ "version": 2 }'), BuildError, /the format version must be 1.*other.json:1:3/);
  thrown(load(file(use('main.json'))), BuildError, 'a cycle of subtrees: "main.json" -> "other.json" -> "main.json"');
  thrown(() => fromJSON(file(use('other.json'))), BuildError, 'the option resolve is needed');
});

test('files that never end, or are too large together, are refused', () => {
  const endless = (padding) => () =>
    fromJSON(file(use('a.json')), {}, { resolve: (path) => file(use(`a${path}`)) + ' '.repeat(padding) });
  thrown(endless(0), BuildError, 'depth limit');
  thrown(endless(4_000_000), ParseError, 'size limit');
});

onBothEngines(test, 'a tree may be one that is built in code', (options) => {
  const document = {
    version: 1,
    root: { type: 'sequence', children: [use({ call: 'pass' }), use({ call: 'nap', args: [2] })] },
  };
  const leaves = { pass: builder().success().build(), nap: (length) => builder().wait(length).build() };
  const tree = fromJSON(document, leaves, options);
  assert.equal(stage().play(tree.createAgent(), [0, 1, 2]), ['R', 'R', 'S']);
  assert.equal(toJSON(tree), document);
  assert.ok(fitsSchema(document));
  thrown(
    () => fromJSON(document, { ...leaves, pass: () => 'success' }),
    BuildError,
    'the leaf "pass" must be a built tree',
  );
});

test('$comment may stand anywhere', () => {
  const documentWith = (comment, alone) => ({
    ...comment,
    version: 1,
    root: {
      ...comment,
      type: 'inverter',
      children: [
        ...alone,
        { type: 'dynamicSubtree', name: 'f', trees: [...alone, { ...comment, key: 1, tree: 'nap' }] },
      ],
    },
    subtrees: { ...comment, nap: { type: 'wait', duration: { ...comment, call: 'f' } } },
  });
  const commented = documentWith({ $comment: 'why' }, [{ $comment: ['two', 'lines'] }]);
  assert.equal(toJSON(fromJSON(commented, { f: () => 1 })), documentWith({}, []));
  assert.ok(fitsSchema(commented), JSON.stringify(fitsSchema.errors));
});

test.run();
