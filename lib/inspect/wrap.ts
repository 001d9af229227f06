/** How many cells of a monospaced font a text takes. It errs on the wide side for scripts that the font may lack. */
export function cellsOf(text: string): number {
  let cells = 0;
  for (const character of text)
    cells += character < '\u0300' ? 1 : /\p{M}/u.test(character) ? 0 : character < '\u0590' ? 1 : 2;
  return cells;
}

/** Breaks a text into lines, at spaces where it can. What does not fit in `maxLines` gives way to an ellipsis. */
export function wrap(text: string, width: number, maxLines: number): string[] {
  if (text.length * 2 <= width) return [text];
  const lines = [''];
  for (const character of text) {
    const line = lines[lines.length - 1];
    if (cellsOf(line + character) <= width) lines[lines.length - 1] += character;
    else if (lines.length === maxLines) return [...lines.slice(0, -1), `${line}…`];
    else {
      const cut = line.lastIndexOf(' ') + 1 || line.length;
      lines.splice(-1, 1, line.slice(0, cut), line.slice(cut) + character);
    }
  }
  return lines;
}
