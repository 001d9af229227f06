import { readFileSync } from 'node:fs';

/** A page's fenced blocks. A fence may name a file after the language: ```json guard.json */
export function codeBlocksOf(page) {
  return [...readFileSync(page, 'utf8').matchAll(/^```(\w*) ?(.*)\n([\s\S]*?)^```$/gm)].map(
    ([, language, file, code]) => ({ language, file, code }),
  );
}

/** What an example says that it prints: the text after each "// →", in order. */
export function expectedOutputOf(code) {
  return [...code.matchAll(/\/\/ → ?(.*)$/gm)].map(([, line]) => line);
}
