import { element, setText } from './dom.js';
import type { Mark } from './history.js';
import { optionsOf } from './options-text.js';
import type { Tally } from './recorder.js';
import type { Row } from './rows.js';
import { MARK_COLOURS } from './styles.js';

const COUNTS: readonly [label: string, show: (tally: Tally) => string | number][] = [
  ['ticks', (tally) => tally.ticks],
  ['successes', (tally) => tally.success],
  ['failures', (tally) => tally.failure],
  ['running', (tally) => tally.running],
  ['halts', (tally) => tally.halted],
  ['time', (tally) => `${tally.milliseconds.toFixed(2)} ms`],
];

/** The selected node: its path, options and counts, and a strip of what each remembered tick did to it. */
export class DetailsView {
  readonly #path = element('p', { class: 'tw-path' });
  readonly #options = element('p');
  readonly #note = element('p', { class: 'tw-note' });
  readonly #strip = element('canvas', {
    height: '1',
    role: 'img',
    'aria-label': "The node's status in each remembered tick",
  });
  readonly #counts = COUNTS.map(() => element('dd'));
  readonly element = element(
    'section',
    { class: 'tw-details', 'aria-label': 'Selected node' },
    this.#path,
    this.#options,
    this.#note,
    this.#strip,
    element(
      'dl',
      {},
      ...COUNTS.map(([label], index) => element('div', {}, element('dt', {}, label), this.#counts[index])),
    ),
  );

  update(
    row: Row,
    tally: Tally | undefined,
    timeline: readonly (Mark | undefined)[],
    shownTick: number | undefined,
  ): void {
    const path: string[] = [];
    for (let above: Row | undefined = row; above; above = above.parent) path.unshift(above.name ?? above.node.type);
    setText(this.#path, path.join(' › '));
    setText(
      this.#options,
      [row.node.type, ...optionsOf(row.node).map(([key, value]) => `${key}: ${value}`)].join(' · '),
    );
    setText(this.#note, row.note ?? '');
    for (const [index, [, show]] of COUNTS.entries()) setText(this.#counts[index], tally ? String(show(tally)) : '0');

    this.#strip.width = Math.max(1, timeline.length);
    const pen = this.#strip.getContext('2d');
    if (!pen) return;
    for (const [tick, mark] of timeline.entries()) {
      pen.fillStyle = tick === shownTick ? '#4c8dff' : mark ? MARK_COLOURS[mark] : 'transparent';
      pen.fillRect(tick, 0, 1, 1);
    }
  }
}
