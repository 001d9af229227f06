import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** The demo's files, as the server behind `npm run demo` gives them out. */
export async function demoFiles() {
  const server = spawn(process.execPath, ['examples/demo/serve.mjs'], {
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [announcement] = await once(server.stdout, 'data');
    const [address] = /http:\/\/localhost:\d+\//.exec(announcement);
    const get = async (path) => (await fetch(address + path)).text();
    return {
      'index.html': await get(''),
      'style.css': await get('style.css'),
      'main.js': await get('main.js'),
      'manual.md': await get('manual.md'),
    };
  } finally {
    server.kill();
  }
}
