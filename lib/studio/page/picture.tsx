import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { inTreeOrder, type ViewRow } from '../../inspect/feed/view-rows.js';
import { type Pictured, pictureOf } from '../../inspect/svg.js';
import type { Editor } from './editor.js';

const MAX_PICTURED = 80;
/** It shrinks to fit, but only so far. */
const LEAST_SCALE = 0.7;

interface PicturedRow extends Pictured {
  readonly row: ViewRow;
  readonly children: PicturedRow[];
}

/** The nodes nearest to the selected one, and all above it. */
function rowsAround(selected: ViewRow): Set<ViewRow> {
  const near = new Set([selected]);
  for (const row of near)
    for (const next of row.depth > 1 ? [row.parent as ViewRow, ...row.children] : row.children)
      if (near.size < MAX_PICTURED) near.add(next);
  for (let above = selected.parent; above?.depth; above = above.parent) near.add(above);
  return near;
}

function draw(host: HTMLElement, selected: ViewRow): ViewRow[] {
  const shown = rowsAround(selected);
  const pictured = (row: ViewRow): PicturedRow => {
    const children = row.children.filter((child) => shown.has(child)).map(pictured);
    const left = row.children.length - children.length;
    return { ...row, row, children, note: left ? `and ${left} more` : row.note };
  };
  const rows = inTreeOrder(pictured([...shown].find(({ depth }) => depth === 1) as ViewRow));
  const picture = new DOMParser().parseFromString(pictureOf(rows), 'image/svg+xml').documentElement;
  host.replaceChildren(picture);
  picture.style.minWidth = `${LEAST_SCALE * Number(picture.getAttribute('width'))}px`;
  return rows.map(({ row }) => row);
}

/** The tree or the subtree that the selection is in. A click selects. */
export function Picture({ editor }: { editor: Editor }): ComponentChild {
  const host = useRef<HTMLDivElement>(null);
  const drawn = useRef<{ rows: ViewRow[]; selected?: ViewRow }>({ rows: [] });
  const boxes = (): Element[] => [...(host.current?.querySelectorAll('g[transform]') ?? [])];
  useLayoutEffect(() => {
    const selected = editor.entry?.row ?? editor.outline.rows[1];
    if (!host.current || selected === drawn.current.selected) return;
    if (!selected) host.current.replaceChildren();
    const rows = !selected
      ? []
      : drawn.current.rows.includes(selected)
        ? drawn.current.rows
        : draw(host.current, selected);
    drawn.current = { rows, selected };
    for (const [index, box] of boxes().entries()) box.classList.toggle('selected', rows[index] === selected);
    host.current.querySelector('.selected')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  });
  useLayoutEffect(() => {
    const select = ({ target }: Event): void =>
      editor.tree.select(drawn.current.rows[boxes().findIndex((box) => box.contains(target as Node))]);
    host.current?.addEventListener('click', select);
  }, []);
  return <div class="picture" ref={host} />;
}
