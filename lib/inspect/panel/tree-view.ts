import { inTreeOrder, type ViewRow } from '../feed/view-rows.js';
import { consume, element, setAttribute } from './dom.js';
import { type RowState, RowView } from './row-view.js';
import { ROW_HEIGHT } from './styles.js';

/** A tree of more rows than this has only the visible ones on the page, and this margin on either side. */
const ALL_DRAWN = 100;
const MARGIN = 10;
const REMEMBERED_SELECTIONS = 200;

/** The tree as an outline that folds, by mouse or by the usual keys. Folds and selections go by place, so they outlast a change of rows. */
export class TreeView {
  readonly element = element('div', { class: 'tw-tree', role: 'tree', tabindex: '0', 'aria-label': 'Behaviour tree' });
  /** In tree order. */
  rows: readonly ViewRow[] = [];
  selected: ViewRow | undefined = undefined;
  readonly #onChange: () => void;
  readonly #folded = new Set<number>();
  readonly #idPrefix = `tw${Math.random().toString(36).slice(2)}-`;
  /** The latest first. */
  #selections: number[] = [];
  #drawn = new Map<ViewRow, RowView>();
  #unfolded: ViewRow[] = [];
  #range = '';
  #mustReveal = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    this.element.addEventListener('keydown', (event) => this.#onKey(event));
    this.element.addEventListener('scroll', onChange);
    this.element.addEventListener('click', ({ target }) => {
      const row = this.rowAt(target);
      this.select(row);
      if (row && (target as Element).matches('.tw-fold')) this.#toggle(row);
    });
  }

  /** Takes rows by id. It does nothing if it has them already. */
  setRows(rows: readonly ViewRow[]): void {
    if (rows[0] === this.rows[0] && rows.length === this.rows.length) return;
    this.rows = rows.length ? inTreeOrder(rows[0]) : [];
    const byPlace = new Map(rows.map((row) => [row.place, row]));
    const before = this.selected?.place;
    this.selected = byPlace.get(this.#selections.find((place) => byPlace.has(place)) as number) ?? rows[0];
    this.#mustReveal ||= this.selected?.place !== before;
    this.element.style.setProperty('--tw-levels', String(rows.reduce((most, { depth }) => Math.max(most, depth), 1)));
    this.#refold();
  }

  rowAt(target: EventTarget | null): ViewRow | undefined {
    for (const [row, view] of this.#drawn) if (view.element.contains(target as Node)) return row;
    return undefined;
  }

  /** Unfolds what hides the row, and scrolls to it. */
  select(row: ViewRow | undefined): void {
    if (!row) return;
    this.selected = row;
    this.#selections = [row.place, ...this.#selections.filter((place) => place !== row.place)].slice(
      0,
      REMEMBERED_SELECTIONS,
    );
    const folds = this.#folded.size;
    for (let above = row.parent; above; above = above.parent) this.#folded.delete(above.place);
    if (this.#folded.size < folds) this.#refold();
    this.reveal();
  }

  /** Has the next update scroll to the selected row. */
  reveal(): void {
    this.#mustReveal = true;
    this.#onChange();
  }

  update(stateOf: (row: ViewRow) => RowState): void {
    const { element: scroller, selected } = this;
    this.#draw();
    if (this.#mustReveal && selected) {
      const height = this.#rowPixels();
      const top = this.#unfolded.indexOf(selected) * height;
      scroller.scrollTop = Math.min(
        Math.floor(top),
        Math.max(scroller.scrollTop, Math.ceil(top + height - scroller.clientHeight)),
      );
      this.#draw();
    }
    this.#mustReveal = false;
    for (const [row, view] of this.#drawn) view.update(stateOf(row), row === selected);
    setAttribute(scroller, 'aria-activedescendant', this.#idPrefix + selected?.id);
  }

  #rowPixels(): number {
    return this.#drawn.values().next().value?.element.getBoundingClientRect().height || 20;
  }

  #refold(): void {
    let hiddenBelow = Infinity;
    this.#unfolded = this.rows.filter((row) => {
      if (row.depth > hiddenBelow) return false;
      hiddenBelow = this.#folded.has(row.place) ? row.depth : Infinity;
      return true;
    });
    while (this.selected?.parent && !this.#unfolded.includes(this.selected)) this.selected = this.selected.parent;
    this.#range = '';
    if (!this.rows.length) this.element.replaceChildren();
  }

  #draw(): void {
    const { length } = this.#unfolded;
    let [first, count] = [0, length];
    if (length > ALL_DRAWN) {
      const height = this.#rowPixels();
      const pixels = Math.max(this.element.clientHeight, this.element.ownerDocument.defaultView?.innerHeight ?? 0);
      count = Math.min(length, Math.ceil(pixels / height) + 3 * MARGIN);
      first = Math.max(
        0,
        Math.min((Math.floor(this.element.scrollTop / height / MARGIN) - 1) * MARGIN, length - count),
      );
    }
    if (this.#range === `${first} ${count}`) return;
    const kept = this.#range ? this.#drawn : undefined;
    this.#range = `${first} ${count}`;
    const viewOf = (row: ViewRow): RowView =>
      kept?.get(row) ?? new RowView(row, this.#idPrefix + row.id, !this.#folded.has(row.place));
    this.#drawn = new Map(this.#unfolded.slice(first, first + count).map((row) => [row, viewOf(row)]));
    const list = element('div', { role: 'presentation' }, ...Array.from(this.#drawn.values(), (view) => view.element));
    list.style.paddingTop = `${first * ROW_HEIGHT}em`;
    list.style.paddingBottom = `${(length - first - count) * ROW_HEIGHT}em`;
    const { scrollTop } = this.element;
    this.element.replaceChildren(list);
    this.element.scrollTop = scrollTop;
  }

  #toggle(row: ViewRow): void {
    if (!row.children.length) return;
    if (!this.#folded.delete(row.place)) this.#folded.add(row.place);
    this.#refold();
    this.#onChange();
  }

  #onKey(event: KeyboardEvent): void {
    const row = this.selected;
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const index = this.#unfolded.indexOf(row);
    const isOpen = row.children.length > 0 && !this.#folded.has(row.place);
    const actions: Record<string, () => void> = {
      ArrowDown: () => this.select(this.#unfolded[index + 1]),
      ArrowUp: () => this.select(this.#unfolded[index - 1]),
      ArrowLeft: () => (isOpen ? this.#toggle(row) : this.select(row.parent)),
      ArrowRight: () => (isOpen ? this.select(row.children[0]) : this.#toggle(row)),
      Home: () => this.select(this.#unfolded[0]),
      End: () => this.select(this.#unfolded.at(-1)),
      Enter: () => this.#toggle(row),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    consume(event);
    actions[event.key]();
  }
}
