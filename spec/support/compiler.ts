import { node } from './kit.js';

const STRICT = '--ignoreConfig --noEmit --strict --skipLibCheck --target es2022 --module nodenext --types node'.split(
  ' ',
);

/** What strict TypeScript says about the files, which import the built package. */
export function typeErrorsIn(files) {
  const { status, stdout, stderr } = node(['node_modules/typescript/bin/tsc', ...STRICT, ...files]);
  return status === 0 ? '' : stdout + stderr || 'the compiler failed';
}
