// npm run server: two towns that pedlars walk between, and what a client sees of them.
import { pedlarsIn, startRedis, startServer } from './cluster.mjs';

const east = { next: 'west', pedlars: 3, capacity: 10 };
const west = { next: 'east', pedlars: 0, capacity: 10 };

const redis = process.env.REDIS_URL ? { url: process.env.REDIS_URL } : await startRedis();
process.on('exit', () => redis?.child?.kill());
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit());

const servers = [];
for (const towns of redis ? [{ west }, { east }] : [{ west, east }]) servers.push(await startServer(towns, redis?.url));
const ports = servers.map(({ port }) => port).join(' and ');
console.log(
  redis
    ? `Two processes share Redis, on ports ${ports}.`
    : `There is no Redis, so one process serves on port ${ports}.`,
);

setInterval(() => {
  const describe = (room) =>
    `${room.name}: ${
      pedlarsIn(room)
        .map(({ id, walked }) => `${id} (${walked.toFixed(0)} m)`)
        .join(', ') || 'nobody'
    }`;
  console.log(servers.flatMap(({ rooms }) => rooms.map(describe)).join(' | '));
}, 500);
