import type { History } from '../feed/history.js';
import { Log } from '../feed/log.js';
import type { AgentFeed } from '../feed/subject.js';

/** Which moment of an agent is shown. Pausing keeps a copy of its log, as the game and the log go on. */
export class Playback {
  readonly feed: AgentFeed;
  #paused: { log: Log; history: History; frame: number } | undefined = undefined;

  constructor(feed: AgentFeed) {
    this.feed = feed;
  }

  get isPaused(): boolean {
    return this.#paused !== undefined;
  }

  get log(): Log {
    return this.#paused?.log ?? this.feed.log;
  }

  /** There is none until a feed from elsewhere has sent its first frame. */
  get history(): History | undefined {
    return this.#paused?.history ?? this.feed.log.latest;
  }

  get frame(): number {
    return this.#paused?.frame ?? this.history?.last ?? 0;
  }

  resume(): void {
    this.#paused = undefined;
  }

  /** Pauses at the frame that `choose` returns, or where it is. Past either end, it goes on into another tree's history. */
  goTo(choose: (history: History, frame: number) => number | undefined = () => undefined): void {
    this.#paused ??= this.#freeze();
    if (!this.#paused) return;
    const { log, history, frame } = this.#paused;
    const wanted = choose(history, frame) ?? frame;
    const beyond = log.histories[log.histories.indexOf(history) + Math.sign(wanted - frame)];
    if (wanted >= history.first && wanted <= history.last) this.#paused.frame = wanted;
    else if (beyond) this.#paused = { log, history: beyond, frame: wanted > frame ? beyond.first : beyond.last };
  }

  step(way: number): void {
    this.goTo((_history, frame) => frame + way);
  }

  /** Goes to the nearest frame, one way or the other, that has a change of status or a halt. Returns whether there is one. */
  seek(way: 1 | -1, what: 'codes' | 'halts'): boolean {
    this.goTo();
    if (!this.#paused) return false;
    const { log } = this.#paused;
    let from: number | undefined = this.#paused.frame + way;
    for (
      let index = log.histories.indexOf(this.#paused.history);
      log.histories[index];
      index += way, from = undefined
    ) {
      const history = log.histories[index];
      for (
        let frame = from ?? (way > 0 ? history.first : history.last);
        frame >= history.first && frame <= history.last;
        frame += way
      ) {
        if (!history.at(frame).frame[what]) continue;
        this.#paused = { log, history, frame };
        return true;
      }
    }
    return false;
  }

  #freeze(): { log: Log; history: History; frame: number } | undefined {
    let { log } = this.feed;
    if (!this.feed.isOver) {
      log = new Log(Infinity);
      for (const frame of this.feed.log.toFrames()) log.add(frame);
    }
    return log.latest && { log, history: log.latest, frame: log.latest.last };
  }
}
