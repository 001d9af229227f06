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
  /** Restarts that came in quick succession, and the tick of the last. */
  restarts: number;
  restartedIn: number;
}

const ACTIVITIES = new Set(['task', 'doAsync', 'coroutine', 'scope']);
/** An activity is marked once it has been halted and begun again this often, each time within so many ticks. */
const RESTARTS_TO_MARK = 3;
const RESTART_WINDOW = 30;

/** Watches one agent and keeps what the inspector shows. It knows nothing of the page. */
export class Recorder {
  readonly rows: Row[];
  readonly history: History;
  readonly detach: () => void;
  readonly #accounts = new Map<number, Account>();

  constructor(agent: Agent<never>, onChange: () => void) {
    const internals = internalsOf(agent);
    this.rows = flatten(internals.program.settings.root);
    this.history = new History(this.rows.length);
    for (const id of runningIds(internals)) this.history.record(id, 'running');
    this.detach = observe(agent, (event) => {
      this.#take(event);
      onChange();
    });
  }

  tallyOf(id: number): Tally {
    return this.#accountOf(id);
  }

  keepsRestarting(id: number): boolean {
    const { restarts, restartedIn } = this.#accountOf(id);
    return restarts >= RESTARTS_TO_MARK && this.history.ticks - restartedIn <= RESTART_WINDOW;
  }

  #accountOf(id: number): Account {
    let account = this.#accounts.get(id);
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
        restarts: 0,
        restartedIn: 0,
      };
      this.#accounts.set(id, account);
    }
    return account;
  }

  #take(event: NodeEvent): void {
    const account = this.#accountOf(event.id);
    if (event.type === 'tick') {
      if (event.id === 1) this.history.beginTick(event.time);
      if (account.wasHalted && ACTIVITIES.has(event.node.type)) {
        const { ticks } = this.history;
        account.restarts = ticks - account.restartedIn <= RESTART_WINDOW ? account.restarts + 1 : 1;
        account.restartedIn = ticks;
      }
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
