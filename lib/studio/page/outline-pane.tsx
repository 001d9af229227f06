import type { ComponentChild } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { consume } from '../../inspect/panel/dom.js';
import { remove } from '../editing/tree-edits.js';
import { commandsOf, copy, keyOf, paste } from './commands.js';
import { allowDragging } from './dragging.js';
import type { Editor } from './editor.js';

const MAX_FINDINGS_LISTED = 100;

/** Gives the outline its keys, the clipboard and dragging. */
export function wireOutline(editor: Editor): void {
  const { element } = editor.tree;
  allowDragging(editor);
  element.addEventListener('dblclick', () => document.querySelector<HTMLElement>('.form input')?.focus());
  element.addEventListener('keydown', (event) => {
    const key = keyOf(event);
    const command = commandsOf(editor).find(({ keys }) => keys.includes(key));
    if (command || key === 'F2') consume(event);
    if (command) command.run?.();
    else if (key === 'F2') element.dispatchEvent(new Event('dblclick'));
  });
  for (const type of ['copy', 'cut', 'paste'] as const) {
    document.addEventListener(type, (event) => {
      if (document.activeElement !== element) return;
      event.preventDefault();
      if (type === 'paste') paste(editor, event.clipboardData?.getData('text/plain'));
      else event.clipboardData?.setData('text/plain', copy(editor) ?? '');
      if (type === 'cut') editor.edit(remove);
    });
  }
}

export function OutlinePane({ editor }: { editor: Editor }): ComponentChild {
  const { tree, findings } = editor;
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (tree.element.parentNode !== host.current) host.current?.append(tree.element);
    const worst = new Map(findings.map(({ row, warning }) => [row?.place, warning ?? '! problem'] as const).reverse());
    tree.update(({ place, note }) => ({ status: undefined, aside: note ?? '', badge: worst.get(place) ?? '' }));
  });
  useLayoutEffect(() => tree.element.focus(), [editor.studio.path]);
  return (
    <section class="outline" aria-label="Outline">
      <div class="bar commands" role="toolbar" aria-label="The selected node">
        {commandsOf(editor).map(({ label, sign, keys, run }) => (
          <button
            type="button"
            key={label}
            aria-label={label}
            title={`${label} (${keys[0]})`}
            tabIndex={-1}
            disabled={!run}
            onClick={() => {
              tree.element.focus();
              run?.();
            }}
          >
            {sign ?? label}
          </button>
        ))}
      </div>
      <div class="rows" ref={host} />
      <div class="findings" aria-live="polite">
        {findings.slice(0, MAX_FINDINGS_LISTED).map(({ text, row, warning }, index) => (
          <button
            type="button"
            key={index}
            class={warning ? 'warning' : 'problem'}
            onClick={() => tree.select(tree.rows.find(({ place }) => place === row?.place))}
          >
            {text}
          </button>
        ))}
        {!findings.length && <p>No problems. Keys: a add, w wrap, d duplicate, Alt+arrows move, F2 edit.</p>}
      </div>
    </section>
  );
}
