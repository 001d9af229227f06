import { consume, element, setAttribute, setText } from './dom.js';
import type { Mark } from './history.js';
import { GLYPHS, type Row, titleOf } from './rows.js';
import { ROW_HEIGHT } from './styles.js';

/** What a row shows beside its name. */
export interface RowState {
  readonly status: Mark | 'disabled' | undefined;
  readonly isFresh: boolean;
  readonly keepsRestarting: boolean;
}

interface Drawn {
  readonly line: HTMLElement;
  readonly status: HTMLElement;
  readonly restarts: HTMLElement;
}

/** Only this many rows around the visible ones are on the page, whatever the size of the tree. */
const WINDOW = 400;

/** The tree as an outline that folds, by mouse or by the usual keys. */
export class TreeView {
  readonly element = element('div', { class: 'tw-tree', role: 'tree', tabindex: '0', 'aria-label': 'Behaviour tree' });
  selected: Row;
  #rows: readonly Row[];
  readonly #onChange: () => void;
  readonly #folded = new Set<Row>();
  readonly #drawn = new Map<Row, Drawn>();
  readonly #idPrefix = `tw${Math.random().toString(36).slice(2)}-`;
  #unfolded: Row[] = [];
  #firstDrawn = 0;

  constructor(rows: readonly Row[], onChange: () => void) {
    this.#rows = rows;
    this.#onChange = onChange;
    this.selected = rows[0];
    this.element.addEventListener('keydown', (event) => this.#onKey(event));
    this.element.addEventListener('scroll', () => {
      if (this.#windowStart() !== this.#firstDrawn) this.#draw();
    });
    this.#refold();
  }

  /** For when a dynamic subtree has brought more. */
  setRows(rows: readonly Row[]): void {
    this.#rows = rows;
    this.#refold();
  }

  get size(): number {
    return this.#rows.length;
  }

  update(stateOf: (row: Row) => RowState): void {
    for (const [row, { line, status, restarts }] of this.#drawn) {
      const state = stateOf(row);
      setAttribute(line, 'data-status', state.status ?? 'none');
      setAttribute(line, 'data-fresh', state.isFresh);
      setAttribute(line, 'aria-selected', row === this.selected);
      setText(status, state.status ? `${GLYPHS[state.status]} ${state.status}` : '');
      setText(restarts, state.keepsRestarting ? '↻ keeps restarting' : '');
    }
    setAttribute(this.element, 'aria-activedescendant', this.#idPrefix + this.selected.id);
  }

  #rowPixels(): number {
    return this.#drawn.values().next().value?.line.getBoundingClientRect().height || 1;
  }

  #windowStart(): number {
    if (this.#unfolded.length <= WINDOW) return 0;
    const step = WINDOW / 4;
    const start = (Math.floor(this.element.scrollTop / this.#rowPixels() / step) - 1) * step;
    return Math.max(0, Math.min(start, this.#unfolded.length - WINDOW));
  }

  #refold(): void {
    let hiddenBelow = Infinity;
    this.#unfolded = this.#rows.filter((row) => {
      if (row.depth > hiddenBelow) return false;
      hiddenBelow = this.#folded.has(row) ? row.depth : Infinity;
      return true;
    });
    if (!this.#unfolded.includes(this.selected)) this.selected = this.#rows[0];
    this.#draw();
  }

  #draw(): void {
    this.#firstDrawn = this.#windowStart();
    this.#drawn.clear();
    const shown = this.#unfolded.slice(this.#firstDrawn, this.#firstDrawn + WINDOW);
    const list = element('div', { role: 'presentation' }, ...shown.map((row) => this.#drawRow(row)));
    list.style.paddingTop = `${this.#firstDrawn * ROW_HEIGHT}em`;
    list.style.paddingBottom = `${(this.#unfolded.length - this.#firstDrawn - shown.length) * ROW_HEIGHT}em`;
    this.element.replaceChildren(list);
    this.#onChange();
  }

  #drawRow(row: Row): HTMLElement {
    const { id, depth, name, kind, children } = row;
    const isOpen = !this.#folded.has(row);
    const fold = element(
      'span',
      { class: 'tw-fold', 'aria-hidden': 'true' },
      children.length ? (isOpen ? '▾' : '▸') : '',
    );
    const status = element('span', { class: 'tw-status' });
    const restarts = element('span', { class: 'tw-restarts', title: 'Halted and begun again, over and over' });
    const line = element(
      'div',
      {
        class: 'tw-row',
        role: 'treeitem',
        id: this.#idPrefix + id,
        'aria-level': String(depth + 1),
        title: titleOf(row),
      },
      fold,
      ...(name ? [element('span', { class: 'tw-name' }, name)] : []),
      element('span', { class: 'tw-kind' }, kind),
      restarts,
      status,
    );
    if (children.length) setAttribute(line, 'aria-expanded', isOpen);
    line.style.paddingLeft = `${0.5 + depth}em`;
    line.addEventListener('click', (event) => {
      this.#select(row);
      if (event.target === fold) this.#toggle(row);
    });
    this.#drawn.set(row, { line, status, restarts });
    return line;
  }

  #toggle(row: Row): void {
    if (!row.children.length) return;
    if (!this.#folded.delete(row)) this.#folded.add(row);
    this.#refold();
  }

  #select(row: Row | undefined): void {
    if (!row) return;
    this.selected = row;
    const height = this.#rowPixels();
    const top = this.#unfolded.indexOf(row) * height;
    const { element: scroller } = this;
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + height - scroller.clientHeight));
    this.#onChange();
  }

  #onKey(event: KeyboardEvent): void {
    const row = this.selected;
    const index = this.#unfolded.indexOf(row);
    const isOpen = row.children.length > 0 && !this.#folded.has(row);
    const actions: Record<string, () => void> = {
      ArrowDown: () => this.#select(this.#unfolded[index + 1]),
      ArrowUp: () => this.#select(this.#unfolded[index - 1]),
      ArrowLeft: () => (isOpen ? this.#toggle(row) : this.#select(row.parent)),
      ArrowRight: () => (isOpen ? this.#select(row.children[0]) : this.#toggle(row)),
      Home: () => this.#select(this.#unfolded[0]),
      End: () => this.#select(this.#unfolded.at(-1)),
      Enter: () => this.#toggle(row),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    consume(event);
    actions[event.key]();
  }
}
