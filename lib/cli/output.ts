import { fstatSync, writeFileSync } from 'node:fs';

const { fd } = process.stdout;

function fail(error: NodeJS.ErrnoException): void {
  // A reader that stops early, as `head` does, has all that it wants.
  if (error.code === 'EPIPE') return;
  console.error(`tickwood: cannot write the output: ${error.message}`);
  process.exit(1);
}

process.stdout.on('error', fail);

/** Prints a line, or ends the process if it cannot. `console.log` would hide that. */
export function say(text: string): void {
  try {
    // To a file, `process.stdout` takes a write that a full disk has cut short for a whole one.
    if (fstatSync(fd).isFile()) writeFileSync(fd, `${text}\n`);
    else process.stdout.write(`${text}\n`);
  } catch (error) {
    fail(error as NodeJS.ErrnoException);
  }
}
