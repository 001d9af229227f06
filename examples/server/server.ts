// One server process: node server.js PORT TOWNS [REDIS_URL], where TOWNS is JSON with each room's options by its name.
import { matchMaker, Server } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { Town, type TownOptions } from './town.js';

const [port, towns, redisUrl] = process.argv.slice(2);

const server = new Server({
  transport: new WebSocketTransport(),
  publicAddress: `127.0.0.1:${port}`,
  greet: false,
  ...(redisUrl && { presence: new RedisPresence(redisUrl), driver: new RedisDriver(redisUrl) }),
});
// Clients may watch a town, but not found one.
matchMaker.controller.exposedMethods = ['join'];
await server.listen(Number(port), '127.0.0.1');
for (const [name, options] of Object.entries<TownOptions>(JSON.parse(towns))) {
  server.define(name, Town);
  await matchMaker.handleCreateRoom(name, options);
}
process.send?.('ready');
process.on('disconnect', () => server.gracefullyShutdown());
