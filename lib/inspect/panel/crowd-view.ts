import type { Census } from '../feed/frame.js';
import type { AgentFeed, CrowdFeed } from '../feed/subject.js';
import { linkRows, type ViewRow } from '../feed/view-rows.js';
import { Heading } from './details-view.js';
import { button, element, Figures, setShown, setText } from './dom.js';
import type { TreeView } from './tree-view.js';

const percent = (part: number, whole: number): string => (whole ? `${Math.round((100 * part) / whole)}%` : '–');

/** The parts of the panel that are about a whole crowd. */
export class CrowdView {
  readonly #size = element('span', { class: 'tw-clock' });
  readonly bar = element('div', { class: 'tw-bar' }, this.#size);
  readonly element: HTMLElement;
  readonly #tree: TreeView;
  readonly #onChange: () => void;
  readonly #heading = new Heading();
  readonly #figures = new Figures('members in it now', 'runs sampled', 'failed', 'halted');
  readonly #pick: HTMLButtonElement;
  #link: ReturnType<CrowdFeed['open']> | undefined = undefined;
  #rows: readonly ViewRow[] = [];
  #members = 0;
  readonly #running = new Map<number, number>();
  readonly #ended = new Map<number, number[]>();

  constructor(tree: TreeView, onChange: () => void, showMember: (member: AgentFeed) => void) {
    this.#tree = tree;
    this.#onChange = onChange;
    this.#pick = button('Watch a member that is here', 'Watch a member that is here', () => {
      const member = tree.selected && this.#link?.member(tree.selected.id);
      if (member) showMember(member);
    });
    tree.element.addEventListener(
      'click',
      ({ target }) => this.#link && (target as Element).closest('.tw-status') && this.#pick.click(),
    );
    this.element = element(
      'div',
      { class: 'tw-lower tw-crowd' },
      element('div', { class: 'tw-details' }, ...this.#heading.elements, this.#figures.element, this.#pick),
    );
  }

  show(feed: CrowdFeed | undefined): void {
    this.#link?.close();
    this.#rows = [];
    this.#link = feed?.open((census) => this.#take(census));
    for (const part of [this.bar, this.element]) setShown(part, !!feed);
  }

  render(): void {
    if (!this.#link) return;
    this.#tree.setRows(this.#rows);
    const { selected } = this.#tree;
    setText(this.#size, selected ? `${this.#members.toLocaleString('en')} members` : 'counting');
    if (!selected) return;
    this.#tree.update(({ id }) => {
      const count = this.#running.get(id) ?? 0;
      const [, failed, halted] = this.#ratesOf(id);
      const aside = [/[1-9]/.test(failed) && `${failed} fail`, /[1-9]/.test(halted) && `${halted} halt`]
        .filter(Boolean)
        .join(' · ');
      return { status: undefined, count, share: count / this.#members, aside };
    });
    const count = this.#running.get(selected.id) ?? 0;
    this.#heading.update(selected);
    this.#figures.update(count, ...this.#ratesOf(selected.id));
    this.#pick.disabled = !count;
  }

  #ratesOf(id: number): [runs: number, failed: string, halted: string] {
    const [succeeded, failed, halted] = this.#ended.get(id) ?? [0, 0, 0];
    const runs = succeeded + failed + halted;
    return [runs, percent(failed, runs), percent(halted, runs)];
  }

  #take({ members, tree, running, ended }: Census): void {
    if (tree) this.#rows = linkRows([], tree);
    this.#members = members;
    this.#running.clear();
    this.#ended.clear();
    for (let at = 0; at < running.length; at += 2) this.#running.set(running[at], running[at + 1]);
    for (let at = 0; at < ended.length; at += 4) this.#ended.set(ended[at], ended.slice(at + 1, at + 4));
    this.#onChange();
  }
}
