// Compiles the benchmark file by file into .bench/, and runs it. The command line is in main.ts.
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

rmSync('.bench', { recursive: true, force: true });
await build({
  entryPoints: [
    ...['', 'contenders/', 'suites/', 'peers/'].map((folder) => `bench/${folder}*.ts`),
    'examples/geometry.ts',
    'examples/boss/boss.ts',
  ],
  outdir: '.bench',
  format: 'esm',
  target: 'es2022',
});
for (const file of ['spec/system/browser.mjs', 'spec/support/studio.mjs']) cpSync(file, `.bench/${file}`);
symlinkSync(resolve('bench/peers/node_modules'), '.bench/bench/peers/node_modules', 'junction');
await import('../.bench/bench/main.js');
