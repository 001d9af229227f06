import { gzipSync } from 'node:zlib';
import { type BuildResult, buildSync } from 'esbuild';
import { printTable } from '../report.js';

const PARTS: [string, RegExp][] = [
  ['saving and loading', /saving\//],
  ['crowds', /crowd|roster|rounds|rates|seeds|sleep|alarms|seat-set|visit|turns|foresee/],
  ['generating code', /generate|chunks/],
  ['the nodes', /nodes\//],
  ['the builder, its validation and the errors', /builder\/|definition\//],
  ['the step graph, the interpreter and the agent', /lib\//],
];

function bundleOf(module: string): BuildResult<{ write: false; metafile: true }> {
  const contents = `import { BehaviorTreeBuilder } from '${module}'; new BehaviorTreeBuilder().success().build().createAgent().tick(0);`;
  return buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    metafile: true,
  });
}

export function report(): void {
  const gzipped = gzipSync(bundleOf('tickwood').outputFiles[0].contents, { level: 9 }).length;
  // The package's core is one file, so the shares come from bundling its source.
  const [{ bytes, inputs }] = Object.values(bundleOf('./lib/index.ts').metafile.outputs);
  const shares = PARTS.map(([part]): [string, number] => [part, 0]);
  for (const [file, { bytesInOutput }] of Object.entries(inputs)) {
    const part = PARTS.findIndex(([, pattern]) => pattern.test(file));
    if (part >= 0) shares[part][1] += bytesInOutput / bytes;
  }
  const rows = shares.map(([part, share]) => [part, `${Math.round(share * 100)}%`]);
  printTable(
    `A minified program that uses only the core: ${gzipped.toLocaleString('en')} bytes gzipped`,
    ['', 'share before gzip'],
    rows,
  );
}
