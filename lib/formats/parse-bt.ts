import { describe, describeCause, MAX_DEPTH, MAX_NODES, ParseError, TOO_DEEP, TOO_LARGE } from '../core.js';
import { FORMAT_VERSION, type TreeNode } from './document.js';
import type { Importer } from './imports.js';
import { describeFound, MAX_BYTES, type Parsed, type Place, type Recover, type Source, TOO_LONG } from './source.js';

const BRACKET = String.raw`[><?!]|\/[ \t]*(?:\d+[ \t]*)?\/|\\\\`;
const MAX_WORD = 4096;
const TOKEN = [
  `(${BRACKET})`,
  // A path may hold spaces, so it runs to the end of the line, a comment, or a bracket that cannot be part of it.
  String.raw`:[ \t]*(?:"([^"\r\n]{0,${MAX_WORD}})"|((?:[^#<>?\s]|[^\S\r\n](?!(?:${BRACKET})(?![^\s#]))){0,${MAX_WORD}}))`,
  String.raw`([\p{ID_Continue}\p{Extended_Pictographic}\p{Emoji_Modifier}\u200c\u200d$.\-]{1,${MAX_WORD}})`,
].join('|');

const SEQUENCE = { type: 'reactiveSequence', closer: '<' } as const;
const SELECTOR = { type: 'reactiveSelector', closer: '!' } as const;
const PARALLEL = { type: 'reactiveParallel', closer: '\\\\' } as const;
const OPENERS: Readonly<Record<string, { type: TreeNode['type']; closer: string }>> = {
  '>': SEQUENCE,
  '?': SELECTOR,
  '/': PARALLEL,
};

interface Open {
  readonly bracket: string;
  readonly offset: number;
  readonly children: TreeNode[];
}

/** Parses PyBT's text, and what it imports, into the document that JSON would give. */
class BtParser {
  readonly places = new Map<unknown, Place>();
  readonly #importer: Importer;
  readonly #recover: Recover;
  /** Each file is parsed once. Its `bytes` include its own imports. */
  readonly #parsed = new Map<Source, { root: TreeNode; bytes: number }>();
  readonly #importing: Source[] = [];
  #bytes = 0;
  #nodes = 0;

  constructor(importer: Importer, recover: Recover) {
    this.#importer = importer;
    this.#recover = recover;
  }

  parse(source: Source): TreeNode {
    const bytesBefore = this.#bytes;
    this.#bytes += source.bytes;
    this.#importing.push(source);
    const root = this.#parseText(source);
    this.#importing.pop();
    this.#parsed.set(source, { root, bytes: this.#bytes - bytesBefore });
    return root;
  }

  #parseText(source: Source): TreeNode {
    const roots: TreeNode[] = [];
    const stack: Open[] = [];
    const add = (node: TreeNode, offset: number): void => {
      if (++this.#nodes > MAX_NODES + this.#parsed.size) throw source.error(offset, TOO_LARGE);
      if (!this.places.has(node)) this.places.set(node, { source, offset });
      if ((stack.at(-1)?.children ?? roots).push(node) > 1 && !stack.length) {
        this.#recover(
          source.error(offset, 'a tree has one root, and this is another; put them between > and <, or ? and !'),
        );
      }
    };

    const tokens = new RegExp(TOKEN, 'uy');
    // Not part of `TOKEN`, because in Unicode mode a very long comment overflows the stack of V8's matcher.
    const blank = /\s+|#[^\r\n]*/y;
    for (let offset = 0; offset < source.text.length; offset = tokens.lastIndex) {
      for (blank.lastIndex = offset; blank.test(source.text); ) offset = blank.lastIndex;
      if (offset === source.text.length) break;
      tokens.lastIndex = offset;
      const match = tokens.exec(source.text);
      if (!match) throw source.error(offset, unexpected(source.text, offset));
      const [, bracket, quoted, bare, name] = match;
      const path = quoted ?? bare?.trim();
      if ((name ?? path)?.length >= MAX_WORD)
        throw source.error(offset, `a name or a path must be shorter than ${MAX_WORD} characters`);
      if (name) add({ type: 'do', name }, offset);
      else if (path !== undefined) add(this.#import(path, source, offset), offset);
      else if (bracket && bracket[0] in OPENERS) {
        if (stack.length >= MAX_DEPTH) throw source.error(offset, `too many open brackets: ${TOO_DEEP}`);
        const children: TreeNode[] = [];
        const successes = /\d+/.exec(bracket);
        add(
          { type: OPENERS[bracket[0]].type, ...(successes && { successes: Number(successes[0]) }), children },
          offset,
        );
        stack.push({ bracket, offset, children });
      } else if (bracket) close(source, bracket, offset, stack.pop());
    }

    const open = stack.at(-1);
    if (open) {
      throw source.error(
        open.offset,
        `the ${source.opening(open.bracket, open.offset)} is never closed by "${OPENERS[open.bracket[0]].closer}"`,
      );
    }
    if (!roots.length) throw source.error(0, 'there is no tree in this text');
    return roots[0];
  }

  #import(path: string, from: Source, offset: number): TreeNode {
    const skip = (message: string, options?: ErrorOptions): TreeNode => {
      this.#recover(from.error(offset, message, options));
      return { type: 'failure' };
    };
    if (!path) return skip('an import needs a path after its ":"');
    let source: Source;
    try {
      source = this.#importer(path, from);
    } catch (cause) {
      if (cause instanceof ParseError) throw cause;
      return skip(`cannot import ${describe(path)} into ${nameOf(from)}: ${describeCause(cause)}`, { cause });
    }
    if (this.#importing.includes(source)) {
      const cycle = [...this.#importing.slice(this.#importing.indexOf(source)), source];
      return skip(`a cycle of imports: ${cycle.map(nameOf).join(' -> ')}`);
    }
    if (this.#importing.length > MAX_DEPTH) throw from.error(offset, `too many imports within imports: ${TOO_DEEP}`);
    const known = this.#parsed.get(source);
    if (this.#bytes + (known ?? source).bytes > MAX_BYTES) throw from.error(offset, TOO_LONG);
    this.#bytes += known?.bytes ?? 0;
    return known?.root ?? this.parse(source);
  }
}

function nameOf({ file }: Source): string {
  return file === undefined ? 'the main text' : describe(file);
}

function unexpected(text: string, offset: number): string {
  const character = String.fromCodePoint(text.codePointAt(offset) as number);
  if (character === '\\')
    return 'a parallel is closed by two backslashes, not one (in a JavaScript string, write four)';
  if (character === '/') return 'a parallel is opened by // or by /n/, with a whole number n';
  return `unexpected ${describeFound(character)}: names stand apart by white space, and # starts a comment`;
}

function close(source: Source, bracket: string, offset: number, open: Open | undefined): void {
  if (!open) throw source.error(offset, `"${bracket}" has nothing to close`);
  const { closer } = OPENERS[open.bracket[0]];
  if (bracket !== closer) {
    throw source.error(
      offset,
      `"${bracket}" cannot close the ${source.opening(open.bracket, open.offset)}; that takes "${closer}"`,
    );
  }
}

export function parseBt(source: Source, importer: Importer, recover: Recover): Parsed {
  const parser = new BtParser(importer, recover);
  return { document: { version: FORMAT_VERSION, root: parser.parse(source) }, places: parser.places };
}
