import { type Agent, mismatch } from '../core.js';
import { DetailsView } from './details-view.js';
import { button, consume, element, setAttribute, setText } from './dom.js';
import { Recorder, type Recording } from './recorder.js';
import { internalsOf } from './rows.js';
import { adoptStyles } from './styles.js';
import { TreeView } from './tree-view.js';

/** A mounted inspector. */
export interface Inspector {
  /** Shows another agent, of any tree, with a fresh history. */
  setAgent<TContext>(agent: Agent<TContext>): void;
  /** Stops watching and removes the panel and its styles. */
  unmount(): void;
}

/** `Element`, written so that a project without the DOM's types can still import the pictures and `observe`. */
type HostElement = typeof globalThis extends { Element: { prototype: infer TElement } } ? TElement : never;

const ZOOMS = [0.7, 0.85, 1, 1.2, 1.45, 1.75];

class Panel implements Inspector {
  readonly #pauseButton = element('button', { type: 'button', class: 'tw-pause' });
  readonly #clock = element('span', { class: 'tw-clock' });
  readonly #scrubber = element('input', { type: 'range', min: '0', max: '0', 'aria-label': 'History' });
  readonly #details = new DetailsView();
  readonly #element: HTMLElement;
  readonly #removeStyles: () => void;
  readonly #window: Window;
  #agent: Agent<never>;
  #recorder: Recorder;
  #tree: TreeView;
  /** While paused: the recording as it was then, and the tick of it that is shown. The game and the recorder go on. */
  #paused: { recording: Recording; index: number } | undefined;
  #zoom = ZOOMS.indexOf(1);
  #frameRequest: number | undefined;
  #isMounted = true;

  constructor(host: Element, agent: Agent<never>) {
    this.#window = host.ownerDocument.defaultView ?? window;
    this.#agent = agent;
    this.#recorder = new Recorder(agent, this.#requestRender);
    this.#tree = new TreeView(this.#recorder.rows.inTreeOrder(), this.#requestRender);
    this.#element = element(
      'div',
      { class: 'tw-inspector', role: 'group', 'aria-label': 'Behaviour tree inspector' },
      element(
        'div',
        { class: 'tw-bar' },
        this.#pauseButton,
        this.#clock,
        button('−', 'Zoom out', () => this.#zoomBy(-1)),
        button('+', 'Zoom in', () => this.#zoomBy(1)),
      ),
      element(
        'div',
        { class: 'tw-bar' },
        button('‹', 'Previous tick', () => this.#stepBy(-1)),
        this.#scrubber,
        button('›', 'Next tick', () => this.#stepBy(1)),
      ),
      this.#tree.element,
      this.#details.element,
    );
    this.#pauseButton.addEventListener('click', () => this.#togglePause());
    this.#scrubber.addEventListener('input', () => this.#show(this.#scrubber.valueAsNumber));
    this.#element.addEventListener('keydown', (event) => this.#onKey(event));
    this.#removeStyles = adoptStyles(host);
    host.append(this.#element);
    this.#render();
  }

  setAgent(agent: Agent<never>): void {
    if (!this.#isMounted) throw new Error('this inspector has been unmounted');
    // Folds and the selection still make sense for another agent of the same tree.
    const { rows } = this.#recorder;
    const isSameTree = this.#recorder.fits(agent);
    const recorder = new Recorder(agent, this.#requestRender, isSameTree ? rows : undefined);
    if (!isSameTree) {
      const tree = new TreeView(recorder.rows.inTreeOrder(), this.#requestRender);
      this.#tree.element.replaceWith(tree.element);
      this.#tree = tree;
    }
    this.#recorder.detach();
    this.#recorder = recorder;
    this.#agent = agent;
    this.#paused = undefined;
    this.#render();
  }

  unmount(): void {
    this.#isMounted = false;
    this.#recorder.detach();
    if (this.#frameRequest !== undefined) this.#window.cancelAnimationFrame(this.#frameRequest);
    this.#element.remove();
    this.#removeStyles();
  }

  readonly #requestRender = (): void => {
    if (!this.#isMounted) return;
    this.#frameRequest ??= this.#window.requestAnimationFrame(() => {
      this.#frameRequest = undefined;
      this.#render();
    });
  };

  #togglePause(): void {
    if (!this.#paused) this.#show(Infinity);
    else {
      this.#paused = undefined;
      this.#render();
    }
  }

  #show(index: number): void {
    const recording = this.#paused?.recording ?? this.#recorder.frozen();
    this.#paused = { recording, index: Math.max(0, Math.min(index, recording.history.length - 1)) };
    this.#render();
  }

  #stepBy(ticks: number): void {
    this.#show((this.#paused?.index ?? this.#recorder.history.length - 1) + ticks);
  }

  #zoomBy(steps: number): void {
    this.#zoom = Math.max(0, Math.min(this.#zoom + steps, ZOOMS.length - 1));
    this.#render();
  }

  #onKey(event: KeyboardEvent): void {
    const actions: Record<string, () => void> = {
      p: () => this.#togglePause(),
      ',': () => this.#stepBy(-1),
      '.': () => this.#stepBy(1),
      '+': () => this.#zoomBy(1),
      '-': () => this.#zoomBy(-1),
    };
    if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(actions, event.key)) return;
    consume(event);
    actions[event.key]();
  }

  #render(): void {
    if (!this.#recorder.fits(this.#agent)) {
      this.setAgent(this.#agent);
      return;
    }
    const { history, tallies } = this.#paused?.recording ?? this.#recorder;
    const index = this.#paused?.index ?? history.length - 1;
    const moment = history.momentAt(index);
    const clock = moment.number
      ? `tick ${moment.number} · time ${Number(moment.time.toFixed(3))}`
      : 'waiting for a tick';
    setText(this.#pauseButton, this.#paused ? 'Resume' : 'Pause');
    setText(this.#clock, !this.#paused && this.#agent.status === 'error' ? `${clock} · ended in an error` : clock);
    setAttribute(this.#scrubber, 'max', String(Math.max(0, history.length - 1)));
    setAttribute(this.#scrubber, 'aria-valuetext', clock);
    this.#scrubber.valueAsNumber = index;

    this.#tree.element.style.fontSize = `${ZOOMS[this.#zoom]}em`;
    const { rows } = this.#recorder;
    // The history holds no switches, so a paused view does not guess at them.
    const states = this.#paused ? undefined : rows.statesOf(internalsOf(this.#agent));
    if (rows.all.length !== this.#tree.size) this.#tree.setRows(rows.inTreeOrder());
    this.#tree.update((row) => ({
      status: states?.get(row) === 'disabled' ? 'disabled' : moment.markOf(row.id),
      isFresh: moment.isFresh(row.id),
      keepsRestarting: moment.keepsRestarting(row.id),
    }));
    const { selected } = this.#tree;
    this.#details.update(selected, tallies.get(selected.id), history.timelineOf(selected.id), this.#paused?.index);
  }
}

/**
 * Adds a live panel for one agent to `host`: each node's latest status, a history to scrub through, and counts
 * for the selected node. It takes its colours from the page, and fills the height that `host` has.
 */
export function mountInspector<TContext>(host: HostElement, agent: Agent<TContext>): Inspector {
  if (!host?.ownerDocument) throw new TypeError(mismatch('the host of an inspector', 'an element', host));
  return new Panel(host, agent);
}
