import { Code } from '../feed/frame.js';
import type { History } from '../feed/history.js';
import { pathOf, type ViewRow } from '../feed/view-rows.js';
import { BREAKS, type Breakpoints } from './breakpoints.js';
import { element, Figures, figure, setText } from './dom.js';
import { countsOf, factsOf, lastHalt } from './readings.js';

/** Which node is selected. */
export class Heading {
  readonly #path = element('p', { class: 'tw-path' });
  readonly #kind = element('p');
  readonly #note = element('p', { class: 'tw-note' });
  readonly elements = [this.#path, this.#kind, this.#note];

  update(row: ViewRow, facts: readonly string[] = []): void {
    setText(this.#path, pathOf(row).join(' › '));
    setText(this.#kind, [row.kind, ...facts].join(' · '));
    setText(this.#note, row.note ?? '');
  }
}

function costOf({ costs }: History, id: number, frame: number): string {
  for (let index = costs.indexAt(frame); index >= 0; index--) {
    const at = costs.values[index].findIndex((value, position) => value === id && position % 2 === 0);
    if (at >= 0) return `${costs.values[index][at + 1]} µs`;
  }
  return '–';
}

/** The selected node at the moment shown: why it was last halted, its counts, and its breakpoints. */
export class DetailsView {
  readonly element: HTMLElement;
  readonly #heading = new Heading();
  readonly #halt = element('p', { class: 'tw-halt' });
  readonly #counts = new Figures('starts', 'successes', 'failures', 'halts', 'real time a visit');
  readonly #boxes = BREAKS.map(() => element('input', { type: 'checkbox' }));
  readonly #breakpoints: Breakpoints;

  constructor(breakpoints: Breakpoints, toggle: (flags: number) => void) {
    this.#breakpoints = breakpoints;
    const labels = BREAKS.map(([type, flags], index) => {
      this.#boxes[index].addEventListener('change', () => toggle(flags));
      return element('label', {}, this.#boxes[index], type);
    });
    this.element = element(
      'section',
      { 'aria-label': 'Selected node' },
      ...this.#heading.elements,
      this.#halt,
      element('div', { class: 'tw-breaks', role: 'group', 'aria-label': 'Break on' }, 'Break on', ...labels),
      element('h3', {}, 'Ticks in the history, up to the one shown, with'),
      this.#counts.element,
    );
  }

  update(history: History, row: ViewRow, frame: number): void {
    this.#heading.update(row, factsOf(history, row.id, frame));
    const [halt, at = 0] = lastHalt(history, frame, row.id) ?? [];
    setText(this.#halt, halt ? `Last halted at ${figure(history.at(at).frame.time)}: ${halt[0]}` : '');
    const flags = [Code.Began, Code.Succeeded, Code.Failed, Code.Halted];
    this.#counts.update(...countsOf(history, row.id, history.first, frame, flags), costOf(history, row.id, frame));
    for (const [index, [, wanted]] of BREAKS.entries())
      this.#boxes[index].checked = (this.#breakpoints.flagsOf(row) & wanted) !== 0;
  }
}
