// Serves the demo on localhost: npm run demo. PORT picks the port; with PORT=0 any free one serves.
import { fileURLToPath } from 'node:url';
import { context } from 'esbuild';

const here = fileURLToPath(new URL('.', import.meta.url));
const bundler = await context({
  entryPoints: [`${here}main.ts`, { in: `${here}../../docs/debugging.md`, out: 'manual' }],
  loader: { '.md': 'copy' },
  outdir: here,
  bundle: true,
  sourcemap: true,
  write: false,
  format: 'esm',
});
const { port } = await bundler.serve({
  servedir: here,
  host: '127.0.0.1',
  port: process.env.PORT ? Number(process.env.PORT) : undefined,
});
console.log(`The demo is at http://localhost:${port}/ (Ctrl+C ends it)`);
