import type { JSONPath } from 'jsonc-parser';
import { indexOf, isChild, isWithin, move, parentOf } from '../editing/tree-edits.js';
import type { Editor } from './editor.js';

const LEAST_DRAG = 5;
/** Near the outline's top or bottom, a drag scrolls it. */
const EDGE = 24;

interface Drop {
  readonly line: HTMLElement;
  readonly side: 'before' | 'inside' | 'after';
  readonly parent: JSONPath;
  readonly index: number;
}

function dropAt(editor: Editor, dragged: JSONPath, { clientX, clientY }: PointerEvent): Drop | undefined {
  const line = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('.tw-row');
  const row = line ? editor.tree.rowAt(line) : undefined;
  if (!line || !row) return undefined;
  const path = editor.outline.pathOf(row);
  const { top, height } = line.getBoundingClientRect();
  const share = (clientY - top) / height;
  if (isWithin(path, dragged)) return undefined;
  if (editor.hasRoom(row) && (share > 0.3 || !isChild(path))) return { line, side: 'inside', parent: path, index: 0 };
  const side = share < 0.5 ? 'before' : 'after';
  return isChild(path) && editor.hasRoom(row.parent)
    ? { line, side, parent: parentOf(path), index: indexOf(path) + Number(side === 'after') }
    : undefined;
}

/** Lets the outline's rows be moved with a mouse or a pen. A finger scrolls. */
export function allowDragging(editor: Editor): void {
  const { tree } = editor;
  tree.element.addEventListener('pointerdown', (down) => {
    const row = tree.rowAt(down.target);
    const path = row ? editor.outline.pathOf(row) : [];
    if (!editor.canEdit || !isChild(path) || down.button || down.pointerType === 'touch') return;
    const { outline } = editor;
    const ending = new AbortController();
    const { signal } = ending;
    let drop: Drop | undefined;
    const mark = (next: Drop | undefined): void => {
      drop?.line.removeAttribute('data-drop');
      drop = next;
      drop?.line.setAttribute('data-drop', drop.side);
    };
    const end = (): void => {
      mark(undefined);
      ending.abort();
    };
    const follow = (event: PointerEvent): void => {
      if (Math.abs(event.clientY - down.clientY) < LEAST_DRAG && !drop) return;
      if (tree.selected !== row) tree.select(row);
      const { top, bottom } = tree.element.getBoundingClientRect();
      tree.element.scrollTop += event.clientY < top + EDGE ? -EDGE : event.clientY > bottom - EDGE ? EDGE : 0;
      mark(dropAt(editor, path, event));
    };
    const release = (): void => {
      const target = editor.outline === outline ? drop : undefined;
      end();
      if (target) editor.edit((text) => move(text, path, target.parent, target.index));
    };
    addEventListener('pointermove', follow, { signal });
    addEventListener('pointerup', release, { signal });
    addEventListener('pointercancel', end, { signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && end(), { signal });
  });
}
