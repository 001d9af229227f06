import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stripVTControlCharacters } from 'node:util';

const UVU = fileURLToPath(new URL('../../node_modules/uvu/bin.js', import.meta.url));
const TIMEOUT_MS = 15 * 60_000;

/**
 * Runs the spec files under `folder` that match `pattern`, and counts them. uvu exits with 0 when a test throws
 * a string, a hook throws, a suite is never run or nothing is found, so its report is checked too.
 */
export function runUvu(folder, pattern) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--enable-source-maps', UVU, folder, pattern.source],
    {
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
      maxBuffer: 2 ** 28,
    },
  );
  const report = stripVTControlCharacters(stdout);
  process.stdout.write(report + stderr);
  const count = (label) => Number(new RegExp(`^ +${label}: +(\\d+)$`, 'm').exec(report)?.[1] ?? NaN);
  const [total, passed, skipped] = ['Total', 'Passed', 'Skipped'].map(count);
  const files = readdirSync(folder, { recursive: true }).filter((file) => pattern.test(file));
  const troubles = [
    status !== 0 && `uvu exited with ${status}`,
    !(total > 0 && passed === total) && 'not every test was seen to pass',
    skipped !== 0 && 'tests were skipped',
    ...files.map((file) => !/^./.test(report.split(`${file}\n`)[1] ?? '') && `${file} ran no test`),
    ...files.map(
      (file) => /\btest\.only\(/.test(readFileSync(join(folder, file), 'utf8')) && `${file} has a test.only`,
    ),
  ].filter(Boolean);
  for (const trouble of troubles) console.log(`FAILED: ${trouble}`);
  return { passed: passed || 0, failed: Math.max(total - passed || 0, troubles.length ? 1 : 0) };
}

export function finish(results) {
  const sum = (key) => results.reduce((total, result) => total + result[key], 0);
  console.log(`${sum('passed')} passed, ${sum('failed')} failed`);
  process.exitCode = sum('failed') || !sum('passed') ? 1 : 0;
}
