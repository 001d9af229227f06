// Type-checks the recipes against the real engines, then runs each in a process of its own, as they fake globals.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { finish, runUvu } from '../../../spec/support/uvu.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
execFileSync(process.execPath, ['../../node_modules/typescript/bin/tsc'], { stdio: 'inherit' });
rmSync('.spec', { recursive: true, force: true });
await build({
  absWorkingDir: process.cwd(),
  entryPoints: ['spec/*.spec.ts'],
  outdir: '.spec',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  sourcemap: true,
});
const specs = readdirSync('.spec').filter((file) => file.endsWith('.spec.js'));
finish(specs.map((file) => runUvu('.spec', new RegExp(`^${file}$`))));
