// Starts the processes, for start.mjs and for the specs.
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Client } from 'colyseus.js';
import { build } from 'esbuild';

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const SCRIPT = here('dist/server.js');

await build({ entryPoints: [here('server.ts')], outfile: SCRIPT, bundle: true, packages: 'external', format: 'esm' });

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A Redis of its own, that keeps nothing on disk; or nothing, if none is installed. */
export async function startRedis() {
  const port = await freePort();
  const child = spawn('redis-server', ['--port', port, '--bind', '127.0.0.1', '--save', '']);
  return new Promise((resolve) => {
    child.stdout.on(
      'data',
      (text) => `${text}`.includes('Ready to accept') && resolve({ child, url: `redis://127.0.0.1:${port}` }),
    );
    for (const event of ['error', 'exit']) child.on(event, () => resolve(undefined));
  });
}

/** A server process with those towns, and a client in each of them. */
export async function startServer(towns, redisUrl = '') {
  const port = await freePort();
  const child = fork(SCRIPT, [port, JSON.stringify(towns), redisUrl]);
  await new Promise((resolve, reject) => {
    child.on('message', (message) => message === 'ready' && resolve());
    child.on('exit', () => reject(new Error('the server did not start')));
  });
  const client = new Client(`ws://127.0.0.1:${port}`);
  const rooms = await Promise.all(Object.keys(towns).map((name) => client.join(name)));
  return { child, port, rooms };
}

/** The pedlars that a client sees. */
export function pedlarsIn(room) {
  return Array.from(room.state?.pedlars ?? [], ([id, { walked }]) => ({ id, walked }));
}
