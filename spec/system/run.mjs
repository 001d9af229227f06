// node spec/system/run.mjs [PATTERN], from the project's root: the specs that need Chromium or an installed package.
import { execFileSync } from 'node:child_process';
import { finish, runUvu } from '../support/uvu.mjs';

execFileSync(process.execPath, ['build.mjs'], { stdio: 'inherit' });
finish([runUvu('spec/system', new RegExp(`^(${process.argv[2] ?? ''})[\\w-]*\\.spec\\.mjs$`))]);
