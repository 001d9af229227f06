import type { Agent } from '../core.js';
import { History, type Mark } from './history.js';
import { type NodeEvent, observe } from './observe.js';
import { flatten, internalsOf, type Row, runningIds } from './rows.js';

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
  readonly rows: Row[];
  readonly history: History;
  readonly detach: () => void;
  readonly tallies = new Map<number, Account>();

  constructor(agent: Agent<never>, onChange: () => void) {
    const internals = internalsOf(agent);
    this.rows = flatten(internals.home().program.settings.root);
    this.history = new History(this.rows.length);
    for (const id of runningIds(internals)) this.history.record(id, 'running');
    this.detach = observe(agent, (event) => {
      this.#take(event);
      onChange();
    });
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

  #take(event: NodeEvent): void {
    const account = this.#accountOf(event.id);
    if (event.type === 'tick') {
      if (event.id === 1) this.history.beginTick(event.time);
      if (account.wasHalted && this.rows[event.id - 1].isActivity) this.history.recordRestart(event.id);
      account.ticks++;
      account.enteredAt = performance.now();
      return;
    }
    const mark = event.type === 'halt' ? 'halted' : event.status;
    if (account.enteredAt !== undefined) account.milliseconds += performance.now() - account.enteredAt;
    account.enteredAt = undefined;
    account.wasHalted = mark === 'halted';
    account[mark]++;
    this.history.record(event.id, mark);
  }
}
