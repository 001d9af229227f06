// Runs a TypeScript example against the library's source: node examples/run.mjs examples/card-bot.ts [ARGUMENT...]
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const [entry] = process.argv.splice(2, 1);
const { outputFiles } = await build({
  entryPoints: [entry],
  bundle: true,
  write: false,
  format: 'esm',
  platform: 'node',
  mainFields: ['module', 'main'],
  tsconfig: fileURLToPath(new URL('tsconfig.json', import.meta.url)),
  // For the libraries that are CommonJS.
  banner: { js: `const require = (await import('node:module')).createRequire(${JSON.stringify(import.meta.url)});` },
  define: { 'import.meta.url': JSON.stringify(pathToFileURL(entry)) },
});
await import(`data:text/javascript,${encodeURIComponent(`${outputFiles[0].text}//# sourceURL=example.js`)}`);
