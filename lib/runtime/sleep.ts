import type { AgentState } from './agent.js';
import { Alarms, Seats } from './alarms.js';
import { Home, ownHome, wake } from './home.js';
import { Phase } from './phase.js';
import type { Rounds } from './rounds.js';
import { SleepPolicy } from './sleep-policy.js';
import { Turns } from './turns.js';

/** A crowd of more than this does not fit in the processor's caches. */
const LARGE = 15_000;

/** Goes round a crowd's members, and passes over those who are asleep. */
export class Sleep {
  /** Whether members are asked if they can sleep. If not, none is asleep. */
  isOn = false;
  /** Only so that `#fetch` is not optimised away. */
  fetched = 0;
  readonly turns: Turns;
  readonly #rounds: Rounds;
  readonly #alarms = new Alarms();
  readonly #policy = new SleepPolicy();
  #sleepers = 0;
  /** Up to where the list of those to tick still holds: waking one that is not on it ends it there. */
  #listedEnd = 0;
  /** In place of their program's, for the sleepers that have no home of their own. */
  #home: Home | undefined = undefined;

  constructor(rounds: Rounds) {
    this.#rounds = rounds;
    this.turns = new Turns(rounds);
  }

  /** After each tick of the crowd. */
  review(): void {
    const { agents, size } = this.#rounds.roster;
    if (!this.isOn) this.isOn = this.#policy.shouldBegin(agents);
    else if (!this.#policy.shouldGoOn(this.#sleepers, size)) this.turnOff();
  }

  /** Wakes everybody, and lets nobody sleep for a while. */
  turnOff(): void {
    this.#policy.rest();
    if (!this.isOn) return;
    this.isOn = false;
    for (const agent of this.#rounds.roster.agents) if (agent) this.release(agent);
    this.forgetFrom(0);
  }

  /** Gives the seats their turn, until the crowd's budget is spent. Returns the seat after the last of them. */
  visit(from: number, end: number): number {
    const rounds = this.#rounds;
    const alarms = this.#alarms;
    if (end > alarms.times.length) {
      alarms.grow((((rounds.roster.agents.length * 1.25) >> 5) + 1) << 5);
      this.turns.grow(alarms.times.length);
    }
    this.turns.from = from;
    let stop = end;
    for (let first = from, batch = Seats.Batch; first < stop; ) {
      const last = Math.min(end, first + batch);
      alarms.ring(first, last, rounds.boxedNow as number);
      const { list } = alarms;
      const count = alarms.listNeedy(first, last);
      if (end > LARGE) this.fetched = this.#fetch(count);
      this.#listedEnd = last;
      for (let index = 0; index < count && list[index] < this.#listedEnd; index++) {
        this.turns.reached = list[index];
        if (this.#tick(list[index]) && rounds.budget < Infinity && rounds.checkBudget())
          stop = this.#listedEnd = list[index] + 1;
      }
      first = this.#listedEnd;
      // Or members who wake their neighbours would have a long list made for each tick.
      batch = first < last ? 32 : Math.min(2 * batch, Seats.Batch);
    }
    this.turns.passOver(from, stop);
    return stop;
  }

  /** The same for one seat, and quicker if its member is not due. */
  visitSeat(seat: number): void {
    if (this.#alarms.isSetBeyond(seat, this.#rounds.boxedNow as number)) this.turns.passOverSeat(seat);
    else this.visit(seat, seat + 1);
  }

  /** Reads a little of each member on the list, so that memory serves many at once and not each in its tick. */
  #fetch(count: number): number {
    const { agents, contexts } = this.#rounds.roster;
    const { list } = this.#alarms;
    let sum = 0;
    for (let index = 0; index < count; index++) {
      const agent = agents[list[index]];
      if (agent !== undefined) sum += +(agent.elapsed < agent.time) + +(typeof contexts[list[index]] === 'function');
    }
    for (let index = 0; index < count; index++) {
      const slots = agents[list[index]]?.slots;
      if (slots?.length) sum += +(slots[0] < slots[slots.length - 1]);
    }
    return sum;
  }

  /** Returns whether anybody is in the seat. */
  #tick(seat: number): boolean {
    const rounds = this.#rounds;
    const { agents } = rounds.roster;
    const agent = agents[seat];
    rounds.tickSeats(seat, seat + 1);
    if (agent === undefined) this.#alarms.set(seat);
    else if (agents[seat] === agent && rounds.timeMoves) this.#lull(agent, seat);
    return agent !== undefined;
  }

  #lull(agent: AgentState, seat: number): void {
    // `onError` may have moved its clock, and a frozen member's has not moved at all.
    if (agent.time !== this.#rounds.now || !this.#policy.shouldSleep(agent, this.#alarms.times, seat)) return;
    if (agent.home().sleep !== this) this.#house(agent);
    agent.phase = Phase.Asleep;
    this.#alarms.set(seat);
    this.#sleepers++;
  }

  /** Lets the agent find its way here. */
  #house(agent: AgentState): void {
    const { program } = this.#rounds;
    if (this.#home?.program !== program) this.#home = new Home(program, true, this);
    if (agent.home === program.home.open) agent.home = this.#home.open;
    else ownHome(agent).sleep = this;
  }

  /** Wakes the member and cuts its tie, so that one that has left does not keep the crowd alive. */
  release(agent: AgentState): void {
    const home = agent.home();
    if (home.sleep !== this || Object.isFrozen(agent)) return;
    wake(agent);
    if (home.isShared) agent.home = home.program.home.open;
    else home.sleep = undefined;
  }

  wake(agent: AgentState): void {
    this.turns.setClock(agent);
    agent.phase = Phase.Idle;
    this.#sleepers--;
    this.#alarms.clear(agent.seat);
    if (agent.seat > this.turns.reached && agent.seat < this.#listedEnd) this.#listedEnd = agent.seat;
  }

  /** For a member that is about to move up to an earlier seat, or to keep its own while others move. */
  move(from: number, to: number): void {
    const agent = this.#rounds.roster.agents[from];
    if (agent?.phase === Phase.Asleep && !Object.isFrozen(agent)) this.turns.setClock(agent);
    if (to < this.#alarms.times.length) this.#alarms.copy(from, to);
  }

  /** Forgets the blocks' turns, and all about the seats from `from` on. Sleepers' own clocks must have been set. */
  forgetFrom(from: number): void {
    for (let seat = from; seat < this.#alarms.times.length; seat++) this.#alarms.clear(seat);
    this.turns.forget();
  }
}
