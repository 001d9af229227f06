import type { Mark } from '../feed/frame.js';
import type { ViewRow } from '../feed/view-rows.js';
import { GLYPHS, titleOf } from '../rows.js';
import { element, setAttribute, setText } from './dom.js';

/** What a row shows beside its name. */
export interface RowState {
  readonly status: Mark | 'disabled' | undefined;
  readonly isFresh?: boolean;
  readonly aside?: string;
  /** A warning. */
  readonly badge?: string;
  readonly hasBreakpoint?: boolean;
  /** In a crowd: how many members are in it, and what share of all. */
  readonly count?: number;
  readonly share?: number;
}

/** One line of the outline. */
export class RowView {
  readonly element: HTMLElement;
  readonly #aside = element('span', { class: 'tw-aside' });
  readonly #badge = element('span', { class: 'tw-badge' });
  readonly #glyph = element('span', { 'aria-hidden': 'true' });
  readonly #word = element('span', { class: 'tw-word' });
  #share = 0;

  constructor(row: ViewRow, id: string, isOpen: boolean) {
    const { depth, name, kind, children } = row;
    this.element = element(
      'div',
      { class: 'tw-row', role: 'treeitem', id, 'aria-level': String(depth + 1), title: titleOf(row) },
      element('span', { class: 'tw-fold', 'aria-hidden': 'true' }, children.length ? (isOpen ? '▾' : '▸') : ''),
      ...(name ? [element('span', { class: 'tw-name' }, name)] : []),
      element('span', { class: 'tw-kind' }, kind),
      this.#aside,
      this.#badge,
      element('span', { class: 'tw-status' }, this.#glyph, this.#word),
    );
    if (children.length) setAttribute(this.element, 'aria-expanded', isOpen);
    this.element.style.setProperty('--tw-depth', String(depth));
  }

  update(
    { status, isFresh = true, aside = '', badge = '', hasBreakpoint = false, count, share = 0 }: RowState,
    isSelected: boolean,
  ): void {
    const line = this.element;
    setAttribute(line, 'data-status', status ?? 'none');
    setAttribute(line, 'data-fresh', isFresh);
    setAttribute(line, 'data-breakpoint', hasBreakpoint);
    setAttribute(line, 'aria-selected', isSelected);
    setText(this.#aside, aside);
    setText(this.#badge, badge);
    setText(this.#glyph, count ? count.toLocaleString('en') : status ? GLYPHS[status] : '');
    setText(this.#word, status ? ` ${status}` : '');
    if (share !== this.#share) line.style.setProperty('--tw-share', `${100 * share}%`);
    this.#share = share;
  }
}
