import { fileOf } from '../feed/record.js';
import type { AgentFeed } from '../feed/subject.js';
import { labelOf, type ViewRow } from '../feed/view-rows.js';
import { type Break, Breakpoints } from './breakpoints.js';
import { ContextView } from './context-view.js';
import { DetailsView } from './details-view.js';
import { button, element, figure, setShown, setText } from './dom.js';
import { Playback } from './playback.js';
import { lastHalt, stateOf } from './readings.js';
import { Transport } from './transport.js';
import type { TreeView } from './tree-view.js';

/** The parts of the panel that are about one agent. */
export class AgentView {
  readonly bar: HTMLElement;
  readonly element: HTMLElement;
  readonly keys: Readonly<Record<string, () => void>>;
  readonly #tree: TreeView;
  readonly #onChange: () => void;
  readonly #onBreak: (hit: Break) => void;
  readonly #breakpoints = new Breakpoints();
  readonly #pauseButton = element('button', {
    type: 'button',
    class: 'tw-pause',
    title: 'Pauses the panel, and not the game (p)',
  });
  readonly #clock = element('span', { class: 'tw-clock' });
  readonly #why = element('button', { type: 'button', class: 'tw-why', title: 'Go to this halt' });
  readonly #transport: Transport;
  readonly #details: DetailsView;
  readonly #context = new ContextView();
  #playback: Playback | undefined = undefined;
  #hit = '';

  constructor(tree: TreeView, onChange: () => void, onBreak: (hit: Break) => void) {
    this.#tree = tree;
    this.#onChange = onChange;
    this.#onBreak = onBreak;
    this.#transport = new Transport(this.#act, () => this.#selectHalted());
    this.#details = new DetailsView(this.#breakpoints, (flags) =>
      this.#act(() => tree.selected && this.#breakpoints.toggle(tree.selected, flags)),
    );
    const togglePause = (): void => this.#act((playback) => (playback.isPaused ? playback.resume() : playback.goTo()));
    this.keys = { ...this.#transport.keys, p: togglePause };
    this.#pauseButton.addEventListener('click', togglePause);
    this.#why.addEventListener('click', () =>
      this.#act((playback) => {
        playback.goTo((history, frame) => lastHalt(history, frame)?.[1]);
        this.#selectHalted();
      }),
    );
    this.bar = element(
      'div',
      { class: 'tw-bar' },
      this.#pauseButton,
      this.#clock,
      button('Save recording', 'Save recording', () => this.#save()),
    );
    this.element = element(
      'div',
      { class: 'tw-lower' },
      this.#why,
      this.#transport.element,
      element(
        'div',
        { class: 'tw-details', tabindex: '0', role: 'group', 'aria-label': 'Details' },
        this.#details.element,
        this.#context.element,
      ),
    );
  }

  /** Closes the feed that it had. */
  show(feed: AgentFeed | undefined): void {
    this.#playback?.feed.log.listeners.delete(this.#onFrame);
    this.#playback?.feed.close();
    this.#playback = feed && new Playback(feed);
    this.#hit = '';
    feed?.log.listeners.add(this.#onFrame);
    for (const part of [this.bar, this.element]) setShown(part, !!feed);
  }

  render(): void {
    if (!this.#playback) return;
    const { history, frame, isPaused, feed, log } = this.#playback;
    setText(this.#pauseButton, isPaused ? 'Resume' : 'Pause');
    setShown(this.#pauseButton, !feed.isOver);
    this.#tree.setRows(history?.rows ?? []);
    const { selected } = this.#tree;
    if (!history || !selected) return void setText(this.#clock, 'waiting for the agent');

    const {
      tick,
      frame: { time, error },
    } = history.at(frame);
    const edition = log.histories.length > 1 && `tree ${log.histories.indexOf(history) + 1} of ${log.histories.length}`;
    const clock = [tick ? `tick ${tick} · game time ${Number(time.toFixed(3))}` : 'waiting for a tick', edition]
      .filter(Boolean)
      .join(' · ');
    setText(this.#clock, clock);
    const [halt, at = 0] = lastHalt(history, frame) ?? [];
    const why = halt
      ? `At ${figure(history.at(at).frame.time)}, "${labelOf(history.rows[(halt.at(-1) as number) - 1])}" was halted: ${halt[0]}`
      : 'Nothing has been halted yet.';
    setText(this.#why, this.#hit + (error ? `Ended in an error: ${error[0]}` : why));
    this.#why.disabled = !halt;

    this.#tree.update((row) => ({
      ...stateOf(history, row, frame),
      hasBreakpoint: this.#breakpoints.flagsOf(row) !== 0,
    }));
    this.#details.update(history, selected, frame);
    this.#context.update(history, frame);
    this.#transport.update(history, frame, selected.id, clock);
  }

  readonly #act = (action: (playback: Playback) => void): void => {
    this.#hit = '';
    if (this.#playback) action(this.#playback);
    this.render();
  };

  /** This is called inside the agent's tick, so that the game hears of a break before it ticks again. */
  readonly #onFrame = (): void => {
    const playback = this.#playback;
    if (!playback?.history || playback.isPaused) return;
    this.#onChange();
    const [row, hit] = this.#breakpoints.hitIn(playback.history) ?? [];
    if (!row || !hit) return;
    playback.goTo();
    this.#hit = `● Break on ${hit.type} of "${labelOf(row)}". `;
    this.#select(row.id);
    this.#onBreak(hit);
  };

  #select(id: number | undefined): void {
    const rows: readonly ViewRow[] = this.#playback?.history?.rows ?? [];
    this.#tree.setRows(rows);
    this.#tree.select(rows[(id ?? 0) - 1]);
  }

  #selectHalted(): void {
    const { history, frame } = this.#playback as Playback;
    this.#select(history && (lastHalt(history, frame)?.[0].at(-1) as number | undefined));
  }

  #save(): void {
    const frames = this.#playback?.log.toFrames() ?? [];
    if (!frames.length) return;
    const href = URL.createObjectURL(new Blob([JSON.stringify(fileOf(frames))], { type: 'application/json' }));
    element('a', { href, download: 'recording.json' }).click();
    URL.revokeObjectURL(href);
  }
}
