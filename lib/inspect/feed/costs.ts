/** Times differ in every tick, so they go into the feed as means, this many ticks apart, and only for the dearest nodes. */
const TICKS_PER_SAMPLE = 60;
const MAX_NODES = 200;

/** The real time that nodes take, with their children. */
export class Costs {
  readonly #began: number[] = [];
  readonly #accounts = new Map<number, { id: number; milliseconds: number; visits: number }>();
  #ticks = 0;

  /** Reading the clock is slow, so only one tick in ten is timed. */
  get #isTimed(): boolean {
    return this.#ticks % 10 === 0 && typeof performance === 'object';
  }

  enter(): void {
    if (this.#isTimed) this.#began.push(performance.now());
  }

  leave(id: number): void {
    if (!this.#began.length) return;
    const milliseconds = performance.now() - (this.#began.pop() as number);
    const account = this.#accounts.get(id) ?? { id, milliseconds: 0, visits: 0 };
    account.milliseconds += milliseconds;
    account.visits++;
    this.#accounts.set(id, account);
  }

  /** After each tick. Returns a frame's `costs`, if they are due. */
  sample(): number[] | undefined {
    this.#began.length = 0;
    if (++this.#ticks % TICKS_PER_SAMPLE || !this.#accounts.size) return undefined;
    const dearest = [...this.#accounts.values()]
      .sort((one, other) => other.milliseconds - one.milliseconds)
      .slice(0, MAX_NODES);
    this.#accounts.clear();
    return dearest.flatMap(({ id, milliseconds, visits }) => [id, Math.round((milliseconds * 1000) / visits)]);
  }
}
