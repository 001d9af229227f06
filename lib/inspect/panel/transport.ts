import type { History } from '../feed/history.js';
import { button, consume, element, setAttribute } from './dom.js';
import type { Playback } from './playback.js';
import { type Stretch, Timeline } from './timeline.js';

const KEY = ['running', 'success', 'failure', 'halted'];
const MOST_MAGNIFIED = 4096;

/** The controls that go through time: the timeline, the scrubber under it, and the jumps. */
export class Transport {
  readonly element: HTMLElement;
  /** What each key does, anywhere in the panel. */
  readonly keys: Readonly<Record<string, () => void>>;
  readonly #timeline = new Timeline();
  readonly #scrubber = element('input', {
    type: 'range',
    step: 'any',
    min: '0',
    max: '1',
    class: 'tw-scrubber',
    'aria-label': 'History',
  });
  #magnified = 1;
  #window: Stretch = [0, 0];
  /** How far before the end of its history the window ends. A paused history is a copy, which counts from its own start. */
  #behind = 0;

  /** `act` does something to the playback, and shows the result. `showHalt` selects what has been halted. */
  constructor(act: (action: (playback: Playback) => void) => void, showHalt: () => void) {
    const step = (way: number) => () => act((playback) => playback.step(way));
    const seek = (way: 1 | -1, what: 'codes' | 'halts') => () =>
      act((playback) => playback.seek(way, what) && what === 'halts' && showHalt());
    const magnify = (by: number) => () =>
      act(() => {
        this.#magnified = Math.max(1, Math.min(this.#magnified * by, MOST_MAGNIFIED));
      });
    const goTo = (share: number): void =>
      act((playback) =>
        playback.goTo((history) =>
          history.frameAt(
            history.positionOf(history.last) - this.#behind - (1 - share) * (this.#window[1] - this.#window[0]),
          ),
        ),
      );
    const jumps: [text: string, label: string, key: string, action: () => void][] = [
      ['‹ halt', 'Previous halt', '[', seek(-1, 'halts')],
      ['«', 'Previous change', '<', seek(-1, 'codes')],
      ['‹', 'Previous tick', ',', step(-1)],
      ['›', 'Next tick', '.', step(1)],
      ['»', 'Next change', '>', seek(1, 'codes')],
      ['halt ›', 'Next halt', ']', seek(1, 'halts')],
    ];
    this.keys = Object.fromEntries(jumps.map(([, , key, action]) => [key, action]));
    this.element = element(
      'div',
      { class: 'tw-transport' },
      this.#timeline.element,
      this.#scrubber,
      element(
        'div',
        { class: 'tw-key' },
        'Selected node:',
        ...KEY.map((mark) => element('span', { 'data-mark': mark }, mark)),
      ),
      element(
        'div',
        { class: 'tw-bar' },
        ...jumps.map(([text, label, key, action]) => button(text, label, action, key)),
        element('span', { class: 'tw-gap' }),
        button('⊖', 'Show more time', magnify(1 / 4)),
        button('⊕', 'Show less time', magnify(4)),
      ),
    );
    this.#timeline.element.addEventListener('pointerdown', ({ clientX }) => goTo(this.#timeline.shareAt(clientX)));
    this.#scrubber.addEventListener('input', () => goTo(this.#scrubber.valueAsNumber));
    this.#scrubber.addEventListener('keydown', (event) => {
      const way = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!way) return;
      consume(event);
      step(way)();
    });
  }

  update(history: History, frame: number, selected: number, clock: string): void {
    const [first, last, shown] = [history.first, history.last, frame].map((number) => history.positionOf(number));
    const span = (last - first) / this.#magnified;
    let to = last - this.#behind;
    if (shown > to || shown < to - span) to = shown + span / 2;
    to = Math.max(first + span, Math.min(to, last));
    this.#behind = last - to;
    this.#window = [to - span, to];
    this.#scrubber.value = String(span ? 1 - (to - shown) / span : 1);
    setAttribute(this.#scrubber, 'aria-valuetext', clock);
    this.#timeline.draw(history, this.#window, frame, selected);
  }
}
