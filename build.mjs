import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

rmSync('dist', { recursive: true, force: true });

const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
execFileSync(process.execPath, [tsc, '--emitDeclarationOnly', '--outDir', 'dist/esm'], { stdio: 'inherit' });
// Each format needs declarations of its own, or TypeScript takes the CommonJS build for an ES module.
cpSync('dist/esm', 'dist/cjs', { recursive: true });
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs", "sideEffects": false }\n');

const OPTIONAL_PARTS = ['formats', 'node', 'inspect'];

/** Leaves the core out of an entry point and imports it instead, so that all entries share one copy of its classes. */
const sharedCore = (path) => ({
  name: 'shared-core',
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, (request) => {
      const [folder] = relative('lib', resolve(request.resolveDir, request.path)).split(sep);
      const isCore = request.kind !== 'entry-point' && ![...OPTIONAL_PARTS, 'cli', '..'].includes(folder);
      return isCore ? { path, external: true, sideEffects: false } : undefined;
    });
  },
});

const bundledFiles = [];
async function bundle(entry, outfile, options) {
  const { metafile } = await build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    sourcemap: true,
    metafile: true,
    target: 'es2022',
    // As `platform: 'node'`, it lists a CommonJS file's exports where Node's `import` can find them.
    platform: 'node',
    mainFields: ['module', 'main'],
    ...options,
  });
  bundledFiles.push(...Object.keys(metafile.inputs));
}

const plugins = [sharedCore('../core.js')];
for (const format of ['esm', 'cjs']) {
  await bundle('lib/core.ts', `dist/${format}/core.js`, { format });
  await bundle('lib/index.ts', `dist/${format}/index.js`, { format, plugins: [sharedCore('./core.js')] });
  for (const part of OPTIONAL_PARTS)
    await bundle(`lib/${part}/index.ts`, `dist/${format}/${part}/index.js`, { format, plugins });
}
await bundle('lib/cli/index.ts', 'dist/esm/cli/index.js', { format: 'esm', plugins });
chmodSync('dist/esm/cli/index.js', 0o755);

const scriptTag = { format: 'iife', globalName: 'tickwood', platform: 'browser', minify: true };
await bundle('lib/index.ts', 'dist/tickwood.min.js', scriptTag);
await bundle('lib/global.ts', 'dist/tickwood.full.min.js', scriptTag);

const { outputFiles } = await build({
  entryPoints: ['lib/formats/schema.ts'],
  bundle: true,
  format: 'esm',
  write: false,
});
const { treeSchema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
writeFileSync('dist/schema.json', `${JSON.stringify(treeSchema(), null, 2)}\n`);

// The optional entries carry their few libraries inside them, so the package must carry those libraries' licences.
const libraries = new Set(bundledFiles.flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
const licences = [...libraries].sort().map((folder) => {
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  return `${folder.split('/').at(-1)}\n\n${readFileSync(`${folder}/${licence}`, 'utf8')}`;
});
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', licences.join('\n\n'));
