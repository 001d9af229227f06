import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderWith, linesFrom } from '../support/kit.js';

const example = (file, ...args) => linesFrom(['examples/run.mjs', `examples/${file}`, ...args]);
const timed = (lines) => lines.map((line) => ({ time: Number.parseFloat(line), what: line.replace(/^\S+ /, '') }));

test('the card bot deploys only when it can afford a unit and is outnumbered', () => {
  assert.equal(example('card-bot.ts'), [
    'turn 3: archer to the left lane',
    'turn 9: giant to the right lane',
    'turn 11: archer to the right lane',
  ]);
});

test('the platform enemy rests 1 to 3 seconds at the edge, and fires three shots 0.3 seconds apart', () => {
  const events = timed(example('platform-enemy.ts'));
  assert.equal(
    events.filter(({ what }) => what === 'fires').map(({ time }) => time),
    [6, 6.3, 6.6],
  );
  const rests = events.flatMap(({ time, what }, index) =>
    what === 'turns round' ? time - events[index - 1].time : [],
  );
  assert.ok(rests.length === 2 && rests.every((rest) => rest >= 1 && rest <= 3.1), `${rests}`);
});

test('the timer acts only between 1.5 and 3 seconds', () => {
  const events = timed(example('timer/main.ts'));
  assert.match(events.map(({ what }) => what).join(' '), /^(idle )+(acting )+idle$/);
  // Times are printed rounded, so one on a boundary may lie on either side.
  for (const { time, what } of events)
    assert.ok(what === 'acting' ? time >= 1.5 && time <= 3 : time <= 1.5 || time >= 3);
});

test('a guard who sees a barrel breaks off, shoots it, and takes up the patrol where it left off', () => {
  const events = timed(example('barrel-guards/main.ts'));
  const of = (name) => events.filter(({ what }) => what.startsWith(name)).map(({ what }) => what.slice(5));
  assert.equal(of('west'), [
    'heads for corner 1',
    'heads for corner 2',
    'breaks off',
    'shoots the barrel',
    'heads for corner 2',
    'heads for corner 3',
  ]);
  assert.equal(
    of('east'),
    [1, 2, 3, 4].map((corner) => `heads for corner ${corner}`),
  );
});

test('a guard saved in mid-patrol goes on in a new process as if never interrupted', () => {
  const file = join(folderWith({}), 'save.json');
  const [before, after] = ['save', 'load'].map((mode) => example('barrel-guards/save-and-load.ts', mode, file));
  assert.ok(before.length > 1 && after.some((line) => line.includes('shoots')));
  assert.equal([...before, ...after], example('barrel-guards/save-and-load.ts'));
});

test('npm start draws a flock that feeds, and says what its trees cost', () => {
  const output = example('flock/terminal.ts').join('\n');
  const [nodes, meals] = /300 fliers share a tree of (\d+) nodes.* (\d+) meals/.exec(output).slice(1).map(Number);
  assert.ok(nodes >= 60 && meals > 20);
  assert.ok(output.match(/[→↘↓↙←↖↑↗]/g).length > 50);
  assert.match(output, /Trees: \d+\.\d+ ms per frame/);
});

test('the colony is saved, patched and loaded, and no seat leaks and no gift is paid twice', () => {
  const [saved, loaded, ...end] = example('colony/main.ts');
  const [[taken], [tables, benches]] = [saved, loaded].map((line) => line.match(/\d+/g).map(Number));
  assert.ok(tables > 100 && benches > 100 && tables + benches === taken, loaded);
  assert.equal(end, ['after everyone has left: 0 seats taken', 'gifts paid: 1000']);
});

test.run();
