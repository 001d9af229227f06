// A studio in a process of its own, and waiting for what it does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const running = new Set();
process.on('exit', () => {
  for (const child of running) child.kill('SIGKILL');
});

/** Starts a program, which ends with this one at the latest. `output()` is all that it has printed. */
export function start([command, ...args], options = {}) {
  const env = { ...process.env, FORCE_COLOR: '0', XDG_CACHE_HOME: resolve('.spec/cache'), ...options.env };
  const child = spawn(command, args, { ...options, env });
  const ended = once(child, 'close').then(() => running.delete(child));
  let output = '';
  running.add(child);
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  return { child, ended, output: () => output, end: (signal) => child.kill(signal) && ended };
}

/** Resolves with the first truthy value of `probe`. */
export async function until(probe, what = probe, milliseconds = 15_000) {
  for (const deadline = Date.now() + milliseconds; Date.now() < deadline; await sleep(5)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`it never happened: ${what}`);
}

/** Starts a program that prints the studio's address. */
export async function startStudio(command, options) {
  const studio = start(command, options);
  const [address] = await until(() => /http:\S+/.exec(studio.output())).catch(() => {
    throw new Error(studio.output());
  });
  return { ...studio, address, port: new URL(address).port };
}
