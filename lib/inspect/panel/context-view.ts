import type { History } from '../feed/history.js';
import { element, setAttribute, setShown, setText } from './dom.js';

/** The events held and the context's fields at the moment shown. Those that the tick changed say what they were. */
export class ContextView {
  readonly #events = element('p', { class: 'tw-events' });
  readonly #title = element('h3', {}, 'Context after this tick');
  readonly #list = element('dl', { class: 'tw-fields' });
  readonly element = element('section', { 'aria-label': 'Context' }, this.#events, this.#title, this.#list);

  update(history: History, frame: number): void {
    const keys = [...history.facts.keys()].filter((key) => key[0] <= '.' && history.factAt(key, frame) !== undefined);
    const events = keys.filter((key) => key[0] === '!').map((key) => key.slice(1));
    const fields = keys.filter((key) => key[0] === '.');
    setText(this.#events, events.length ? `Events held: ${events.join(', ')}` : '');
    setShown(this.#title, fields.length > 0);

    const lines = this.#list.children;
    while (lines.length > fields.length) lines[fields.length].remove();
    while (lines.length < fields.length) this.#list.append(element('div', {}, element('dt'), element('dd')));
    for (const [index, key] of fields.entries()) {
      const line = lines[index];
      const [now, before] = [frame, Math.max(history.first, frame - 1)].map((number) => history.factAt(key, number));
      setText(line.children[0], key.slice(1) || 'value');
      setText(line.children[1], now === before || before === undefined ? `${now}` : `${now} ← ${before}`);
      setAttribute(line, 'data-changed', now !== before);
    }
  }
}
