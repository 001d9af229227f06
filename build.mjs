import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('.', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

const tsc = fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')));
execFileSync(process.execPath, [tsc, '--emitDeclarationOnly', '--outDir', 'dist/esm'], { stdio: 'inherit' });
// Each format needs declarations of its own, or TypeScript takes the CommonJS build for an ES module.
cpSync('dist/esm', 'dist/cjs', { recursive: true });
writeFileSync('dist/cjs/package.json', '{ "type": "commonjs", "sideEffects": false }\n');

for (const format of ['esm', 'cjs']) {
  await build({
    entryPoints: ['lib/index.ts'],
    bundle: true,
    sourcemap: true,
    target: 'es2022',
    format,
    outdir: `dist/${format}`,
  });
}
