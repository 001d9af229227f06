import type { Agent } from '../core.js';
import { History, type Mark } from './history.js';
import { listenTo, type NodeEvent } from './observe.js';
import { internalsOf, type Row, Rows } from './rows.js';

/** What a node has done since watching began. */
export interface Tally extends Record<Mark, number> {
  ticks: number;
  /** Real time in the node and its children. */
  milliseconds: number;
}

interface Account extends Tally {
  enteredAt: number | undefined;
  wasHalted: boolean;
}

export interface Recording {
  readonly history: History;
  /** By node id. A node to which nothing has happened has none. */
  readonly tallies: ReadonlyMap<number, Tally>;
}

/** Watches one agent and keeps what the inspector shows. It knows nothing of the page. */
export class Recorder implements Recording {
  readonly rows: Rows;
  readonly history: History;
  readonly detach: () => void;
  readonly tallies = new Map<number, Account>();

  constructor(agent: Agent<never>, onChange: () => void, rows?: Rows) {
    const internals = internalsOf(agent);
    this.rows = rows ?? new Rows(internals.home().program.settings.root);
    this.history = new History(this.rows.all.length);
    for (const [{ id }, state] of this.rows.statesOf(internals))
      if (state === 'running') this.history.record(id, state);
    this.detach = listenTo(internals, (event, site) => {
      if (this.fits(internals)) this.#take(event, this.rows.of(site));
      onChange();
    });
  }

  /** Whether the agent has the tree that this is a recording of. */
  fits(agent: Agent<never>): boolean {
    return internalsOf(agent).home().program.settings.root === this.rows.all[0].node;
  }

  /** What has been recorded so far, in a copy that later ticks leave alone. */
  frozen(): Recording {
    return { history: this.history.frozen(), tallies: structuredClone(this.tallies) };
  }

  #accountOf(id: number): Account {
    let account = this.tallies.get(id);
    if (!account) {
      account = {
        ticks: 0,
        success: 0,
        failure: 0,
        running: 0,
        halted: 0,
        milliseconds: 0,
        enteredAt: undefined,
        wasHalted: false,
      };
      this.tallies.set(id, account);
    }
    return account;
  }

  #take(event: NodeEvent, { id, isActivity }: Row): void {
    const account = this.#accountOf(id);
    if (event.type === 'tick') {
      if (id === 1) this.history.beginTick(event.time);
      if (account.wasHalted && isActivity) this.history.recordRestart(id);
      account.ticks++;
      account.enteredAt = performance.now();
      return;
    }
    const mark = event.type === 'halt' ? 'halted' : event.status;
    if (account.enteredAt !== undefined) account.milliseconds += performance.now() - account.enteredAt;
    account.enteredAt = undefined;
    account.wasHalted = mark === 'halted';
    account[mark]++;
    this.history.record(id, mark);
  }
}
