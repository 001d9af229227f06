import type { Node } from 'jsonc-parser';

/** A piece of JSON that can be put anywhere: its lines end in \n, and are indented from the left margin. */
export interface Snippet {
  readonly body: string;
  /** The comments on the lines before it, and on the rest of its last line. */
  readonly above?: string | undefined;
  readonly after?: string | undefined;
}

/** An item of a list or a property of an object. `head` is what lies before it, and `tail` has its comma. */
interface Member {
  head: string;
  readonly body: string;
  tail: string;
}

const TRIVIA = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|,|\r\n?|\n/g;

const triviaIn = (gap: string): RegExpExecArray[] => [...gap.matchAll(TRIVIA)];
const commaIn = (gap: string): number => triviaIn(gap).find(([token]) => token === ',')?.index ?? -1;
const endsInLineComment = (gap: string): boolean => triviaIn(gap).at(-1)?.[0].startsWith('//') ?? false;

/** What is between two members belongs to the first as far as its comma and the end of that line. */
function split(gap: string): [tail: string, head: string] {
  const comma = commaIn(gap);
  const cut = triviaIn(gap).find((token) => token.index > comma && /^[\r\n]/.test(token[0]))?.index ?? comma + 1;
  return [gap.slice(0, cut), gap.slice(cut)];
}

/** How much of what is above a member is not about it: up to a comment with a blank line after it, or a node in one. */
function apartIn(head: string): number {
  const ends = triviaIn(head)
    .filter(([token]) => token[0] === '/')
    .map(({ 0: token, index }) => [token, index + token.length] as const)
    .filter(([token, end]) => /"type"\s*:/.test(token) || /^[ \t]*(\r?\n[ \t]*){2}/.test(head.slice(end)));
  return ends.length ? (/[}\]],?\s*$/.test(head) ? head.trimEnd().length : ends[ends.length - 1][1]) : 0;
}

function withComma(tail: string, isWanted: boolean): string {
  const at = commaIn(tail);
  return isWanted === at >= 0 ? tail : isWanted ? `,${tail}` : tail.slice(0, at) + tail.slice(at + 1);
}

export function indentAt(text: string, offset: number): string {
  let start = offset;
  while (start > 0 && !'\r\n'.includes(text[start - 1])) start--;
  const blanks = /[ \t]*/y;
  blanks.lastIndex = start;
  return blanks.exec(text)?.[0] ?? '';
}

/** How a text ends its lines, and what it indents by. */
export function styleOf(text: string): { eol: string; unit: string } {
  return { eol: /\r\n?|\n/.exec(text)?.[0] ?? '\n', unit: /[\r\n]([ \t]+)"/.exec(text)?.[1] ?? '  ' };
}

export function dedented(piece: string, indent: string): string {
  return piece.replace(/(?:\r\n?|\n)([ \t]*)/g, (_all, own: string) => `\n${own.slice(indent.length)}`);
}

export function indented(piece: string, indent: string, eol: string): string {
  return piece.replace(/\n(?=(\n)?)/g, (_all, isBlank) => (isBlank ? eol : eol + indent));
}

/** A list or an object, taken apart so that one member can be added or removed, and all else stays as it was written. */
export class Members {
  readonly #text: string;
  readonly #container: Node;
  readonly #members: Member[];
  readonly #hasTrailingComma: boolean;
  readonly #opening: string;
  #closing: string;

  constructor(text: string, container: Node) {
    const { offset, length, children = [] } = container;
    const starts = [...children.map((child) => child.offset), offset + length - 1];
    const gaps = [offset + 1, ...children.map((child) => child.offset + child.length)].map((end, index) =>
      split(text.slice(end, starts[index])),
    );
    this.#text = text;
    this.#container = container;
    this.#members = children.map((child, index) => ({
      head: gaps[index][1],
      body: text.slice(child.offset, child.offset + child.length),
      tail: gaps[index + 1][0],
    }));
    this.#opening = gaps[0][0];
    this.#closing = gaps[children.length][1];
    this.#hasTrailingComma = children.length > 0 && commaIn(gaps[children.length][0]) >= 0;
  }

  snippetAt(index: number): Snippet {
    const { head, body, tail } = this.#members[index];
    const indent = indentAt(this.#text, (this.#container.children as Node[])[index].offset);
    const [above, after] = [head.slice(apartIn(head)), withComma(tail, false)].map((gap) =>
      dedented(gap, indent).trim(),
    );
    return { body: dedented(body, indent), above, after };
  }

  /** Its own comments go with it. */
  remove(index: number): this {
    const [{ head }] = this.#members.splice(index, 1);
    const next = this.#members[index];
    const apart = head.slice(0, apartIn(head));
    if (apart && next) next.head = apart + /^\s*/.exec(head.slice(apart.length))?.[0] + next.head.trimStart();
    else if (apart)
      this.#closing = apart + (/^[\r\n]/.test(this.#closing) ? '' : styleOf(this.#text).eol) + this.#closing;
    else if (next && !next.head.trim() && !/[\r\n]/.test(next.head)) next.head = /^\s*/.exec(head)?.[0] ?? '';
    if (!this.#members.length && !this.#closing.trim()) this.#closing = '';
    return this;
  }

  /** It is laid out as its neighbours are. */
  insert(at: number, { body, above, after }: Snippet): this {
    const members = this.#members;
    const index = Math.min(at, members.length);
    const { eol, unit } = styleOf(this.#text);
    const outer = indentAt(this.#text, this.#container.offset);
    const neighbour = members[index] ?? members[index - 1];
    const [, own] = /[\r\n]([ \t]*)[^\r\n]*$/.exec(neighbour?.head ?? `\n${outer}${unit}`) ?? [];
    const indent = own ?? outer;
    let lead = own === undefined ? ' ' : eol + own;
    if (own === undefined && !index && !neighbour.head.trim()) [lead, neighbour.head] = [neighbour.head, ' '];
    if (!neighbour && !/[\r\n]/.test(this.#closing)) this.#closing = `${this.#closing.trimEnd()}${eol}${outer}`;
    members.splice(index, 0, {
      head: lead + (above ? indented(`${above}\n`, indent, eol) : ''),
      body: indented(body, indent, eol),
      tail: after ? ` ${indented(after, indent, eol)}` : '',
    });
    return this;
  }

  /** The whole text, with the members as they are now. */
  toString(): string {
    const { offset, length } = this.#container;
    const lineBreak = styleOf(this.#text).eol + indentAt(this.#text, offset);
    let gap = this.#opening;
    const following = (head: string): string =>
      gap + (gap.includes('//') && endsInLineComment(gap) && !/^[\r\n]/.test(head) ? lineBreak : '') + head;
    const members = this.#members.map(({ head, body, tail }, index, { length: count }) => {
      const written = following(head) + body;
      gap = withComma(tail, index < count - 1 || this.#hasTrailingComma);
      return written;
    });
    return (
      this.#text.slice(0, offset + 1) +
      members.join('') +
      following(this.#closing) +
      this.#text.slice(offset + length - 1)
    );
  }
}
