// What a page says to the studio, without a browser.
import { once } from 'node:events';
import { resolve } from 'node:path';
import { WebSocket } from 'ws';
import { startStudio, until } from './studio.mjs';

export const studioCommand = (folder, port = 0, ...args) => [
  process.execPath,
  resolve('.spec/lib/cli/index.js'),
  'studio',
  folder,
  `--port=${port}`,
  ...args,
];

export const studioOn = (...args) => startStudio(studioCommand(...args));

export const treeText = (root) => JSON.stringify({ version: 1, root });

/** Rejects if the studio refuses. */
export async function connect(address, role = 'page', options = {}) {
  const socket = new WebSocket(address.replace('http', 'ws').replace('?', `${role}?`), options);
  const inbox = [];
  socket.on('message', (data) => inbox.push(JSON.parse(data)));
  await once(socket, 'open');
  socket.on('error', () => {});
  const send = (message) => socket.send(JSON.stringify(message));
  /** Takes the first message that fits. */
  const next = (fits) => until(() => inbox.some(fits) && inbox.splice(inbox.findIndex(fits), 1)[0], fits);
  const ask = (message) => send(message) ?? next(({ type }) => ['file', 'saved', 'refused'].includes(type));
  const read = (path) => ask({ type: 'read', path });
  const save = async (path, text, revision) =>
    ask({ type: 'save', path, text, revision: revision === undefined ? (await read(path)).revision : revision });
  const game = async () => (await next(({ games }) => games?.length)).games[0];
  return { socket, inbox, send, next, read, save, game };
}

/** Registers a spec whose `keep(thing)` ends a studio, a client or an attachment when the spec is over. */
export function tidily(test, name, spec) {
  test(name, async () => {
    const kept = [];
    try {
      await spec((thing) => kept.push(thing) && thing);
    } finally {
      for (const thing of kept)
        await (thing.end ? thing.end() : thing.socket ? thing.socket.terminate() : thing.close());
    }
  });
}
