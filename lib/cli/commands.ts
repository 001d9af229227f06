import { parseArgs } from 'node:util';
import { describe, describeCause, printable } from '../core.js';
import { toMermaid, toSVG, toText } from '../inspect/index.js';
import { convert } from './convert.js';
import { examine, type Loaded } from './examine.js';
import { say } from './output.js';

const HELP = `Checks, converts and draws behaviour trees in .bt and .json files. It needs no leaf functions.

Usage:
  tickwood check FILE...   Report every problem, and list the leaves that each tree needs
  tickwood convert FILE    Print the tree as JSON
  tickwood draw FILE       Print a picture of the tree

Options:
  -f, --format FORMAT      For draw: text (the default), mermaid or svg
  -h, --help               Show this help
  -v, --version            Show the version

Exit codes: 0 all is well, 1 a file has a problem or the output cannot be written, 2 the command line is wrong.`;

const OK = 0;
const BAD_FILE = 1;
const BAD_USAGE = 2;

const PICTURES = new Map([
  ['text', toText],
  ['mermaid', toMermaid],
  ['svg', toSVG],
]);

function misused(message: string): number {
  console.error(`tickwood: ${message}\nRun "tickwood --help" for the commands.`);
  return BAD_USAGE;
}

function check(file: string): number {
  const { problems, needs } = examine(file);
  for (const problem of problems) console.error(problem);
  const verdict = problems.length ? `${problems.length} ${problems.length > 1 ? 'problems' : 'problem'}` : 'ok';
  const leaves = [...needs].map(([name, uses]) => `\n  ${printable(name)} (${[...uses].join(', ')})`).sort();
  say(`${printable(file)}: ${verdict}${leaves.length ? `; it needs these leaves:${leaves.join('')}` : ''}`);
  return problems.length ? BAD_FILE : OK;
}

function print(file: string, render: (loaded: Loaded) => string): number {
  const { problems, loaded } = examine(file);
  for (const problem of problems) console.error(problem);
  if (!loaded) return BAD_FILE;
  try {
    say(render(loaded));
    return OK;
  } catch (error) {
    console.error(`${printable(file)}: ${describeCause(error)}`);
    return BAD_FILE;
  }
}

function parse(args: string[]) {
  return parseArgs({
    args,
    allowPositionals: true,
    options: {
      format: { type: 'string', short: 'f' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean', short: 'v' },
    },
  });
}

/** Returns the exit code. */
export function runCommand(args: string[], version: string): number {
  let parsed: ReturnType<typeof parse>;
  try {
    parsed = parse(args);
  } catch (error) {
    return misused(describeCause(error));
  }
  const {
    values,
    positionals: [command, ...files],
  } = parsed;
  if (values.help || values.version) {
    say(values.help ? HELP : version);
    return OK;
  }
  if (!['check', 'convert', 'draw'].includes(command)) {
    return misused(
      `${command === undefined ? 'no command' : `unknown command ${describe(command)}`}; use check, convert or draw`,
    );
  }
  if (values.format !== undefined && command !== 'draw') return misused('--format is for draw');
  if (command === 'check') return files.length ? Math.max(...files.map(check)) : misused('check needs a file');
  if (files.length !== 1) return misused(`${command} takes one file`);
  if (command === 'convert') return print(files[0], convert);
  const draw = PICTURES.get(values.format ?? 'text');
  return draw
    ? print(files[0], ({ tree }) => draw(tree))
    : misused(`unknown format ${describe(values.format)}; use text, mermaid or svg`);
}
