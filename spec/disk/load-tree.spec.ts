import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadTree } from '../../lib/disk/index.js';
import { fromBt, toJSON } from '../../lib/formats/index.js';
import { ParseError } from '../../lib/index.js';
import { folderWith, thrown } from '../support/kit.js';

const leaves = Object.fromEntries(['seesEnemy', 'attack', 'shout', '巡回', 'écoute'].map((name) => [name, () => true]));
const sameAs = (tree, text) => assert.equal(toJSON(tree), toJSON(fromBt(text, leaves)));

test('the stored .bt file loads with its import, by path or by URL', () => {
  for (const path of ['spec/fixtures/trees/guard.bt', pathToFileURL('spec/fixtures/trees/guard.bt')]) {
    sameAs(loadTree(path, leaves), '? > seesEnemy // attack shout \\\\ < /1/ 巡回 écoute \\\\ !');
  }
});

test('an import is looked for beside its importer, then in the working directory', () => {
  const fromRoot = relative('.', join(folderWith({ 'far.bt': 'shout' }), 'far.bt'));
  const folder = folderWith({
    'MAIN.BT': `\ufeff>\r\n:sub\\first.bt\r\n:${fromRoot}\r\n<`,
    'sub/first.bt': ':second.bt',
    'sub/second.bt': '\ufeffattack',
    'second.bt': 'seesEnemy',
    'Tree.JSON': '\ufeff{ "version": 1, "root": { "type": "do", "name": "attack", }, } // done',
  });
  sameAs(loadTree(join(folder, 'MAIN.BT'), leaves), '> attack shout <');
  sameAs(loadTree(join(folder, 'Tree.JSON'), leaves), 'attack');
});

test('a file that cannot be used is refused with its name and the cause', () => {
  const folder = folderWith({
    'lonely.bt': '\n:gone.bt',
    'loop.bt': ':sub/back.bt',
    'sub/back.bt': ':../loop.bt',
    'outer.bt': ':sub/broken.bt',
    'sub/broken.bt': '\n\n > attack !',
    'folder.bt': ':sub',
    'wide.bt': Buffer.from('\ufeffattack', 'utf16le'),
    'huge.json': ' '.repeat(10_000_001),
    'tree.txt': 'attack',
  });
  const cases = [
    ['lonely.bt', /lonely.bt:2:1: cannot import "gone.bt" into ".*lonely.bt"/],
    ['loop.bt', /cycle of imports: ".*loop.bt" -> ".*back.bt" -> ".*loop.bt"/],
    ['folder.bt', /is not a file/],
    ['wide.bt', /not UTF-8/],
    ['huge.json', /10 MB/],
    ['tree.txt', /must end in .bt, .json, .mdsl or .b3/],
  ];
  for (const [file, message] of cases) thrown(() => loadTree(join(folder, file), leaves), ParseError, message);
  const { file, line, column } = thrown(() => loadTree(join(folder, 'outer.bt'), leaves), ParseError, /cannot close/);
  assert.equal([file, line, column], [join(folder, 'sub/broken.bt'), 3, 11]);
  assert.is(thrown(() => loadTree(join(folder, 'none.bt'), leaves), Error, /none.bt/).code, 'ENOENT');
});

test.run();
