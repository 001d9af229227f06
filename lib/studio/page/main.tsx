import { render } from 'preact';
import { adoptStyles } from '../../inspect/panel/styles.js';
import { App } from './app.js';
import { keyOf } from './commands.js';
import { Editor } from './editor.js';
import { wireOutline } from './outline-pane.js';
import { Studio } from './studio.js';

let isDue = false;

function draw(): void {
  // Still due, so that what the editor selects now asks for no further drawing.
  editor.refresh();
  isDue = false;
  render(<App editor={editor} />, document.body);
}

const studio: Studio = new Studio(() => {
  if (!isDue) queueMicrotask(draw);
  isDue = true;
});
const editor = new Editor(studio);
adoptStyles(document.body);
wireOutline(editor);

addEventListener('keydown', (event) => {
  const isTyping = event.target instanceof HTMLInputElement;
  const actions: Record<string, false | (() => void)> = {
    'Ctrl+s': () => studio.file && studio.save(studio.file),
    'Ctrl+z': !isTyping && (() => editor.undo()),
    'Ctrl+y': !isTyping && (() => editor.redo()),
    'Ctrl+Shift+Z': !isTyping && (() => editor.redo()),
  };
  const action = event.key && actions[keyOf(event)];
  if (typeof action !== 'function') return;
  event.preventDefault();
  action();
});
addEventListener('resize', studio.changed);
function storeAll(): void {
  for (const file of studio.opened.values()) file.store();
}
addEventListener('visibilitychange', storeAll);
addEventListener('beforeunload', (event) => {
  storeAll();
  if ([...studio.opened.values()].some(({ isKept }) => !isKept)) event.preventDefault();
});
studio.changed();
