import { foresee } from '../engine/foresee.js';
import type { AgentState } from './agent.js';
import { Alarms, grown, Seats } from './alarms.js';
import { Home, ownHome, wake } from './home.js';
import { Phase } from './phase.js';
import type { Rounds } from './rounds.js';

/** Each block of seats has the times of two turns. */
enum Turn {
  Last,
  Before,
}

/** While nobody sleeps, the crowd asks whether a member could only once in this many ticks. */
const TICKS_PER_PROBE = 509;
/** It begins to let them when this many more have said yes than no, with each no counted twice. */
const CONVINCED = 4;
/** It stops when less than a third have been asleep for this many calls, as looking for sleepers slows the rest. */
const POOR_CALLS = 32;
/** Falling asleep and waking take about as long as this many ticks of one who waits. */
const SHORTEST_SLEEP = 12;
/** Where members keep turning out to be busy, up to this many of them are not asked. */
const MAX_UNASKED = 255;
/** That is counted for each running node, in a table of this size. */
const STATES = 64;
/** A crowd of more than this does not fit in the processor's caches. */
const LARGE = 15_000;

const probed = new Float64Array(1);

/**
 * A crowd's sleepers. Passing one over writes nothing to it, so its clock is the later of its own and its block's.
 * Where a block does not get its turn as a whole, or the time has not moved, sleepers' own clocks are set.
 */
export class Sleep {
  /** Whether members are asked if they can sleep. If not, none is asleep. */
  isOn = false;
  readonly #rounds: Rounds;
  readonly #alarms = new Alarms();
  #sleepers = 0;
  #turns = new Float64Array(0);
  /** By state: how many more members go unasked, and how many will after the next that is busy. */
  #unasked = new Int32Array(0);
  /** The seats that have been passed over in this turn, and have yet to be told. */
  #from = 0;
  #reached = 0;
  /** Up to where the list of those to tick still holds: waking one that is not on it ends it there. */
  #listedEnd = 0;
  #untilProbe = 0;
  /** Towards `CONVINCED` while it is off, and towards `POOR_CALLS` while it is on. */
  #tally = 0;
  /** In place of their program's, for the sleepers that have no home of their own. */
  #home: Home | undefined = undefined;

  constructor(rounds: Rounds) {
    this.#rounds = rounds;
  }

  /** After each tick of the crowd. */
  review(): void {
    const { agents, size } = this.#rounds.roster;
    if (this.isOn) {
      this.#tally = 3 * this.#sleepers < size ? this.#tally + 1 : 0;
      if (this.#tally < POOR_CALLS) return;
      for (const agent of agents) if (agent) this.release(agent);
    } else {
      let seat = this.#untilProbe;
      for (; seat < agents.length && this.#tally < CONVINCED; seat += TICKS_PER_PROBE) {
        const agent = agents[seat];
        const couldSleep = agent && Object.isExtensible(agent) && this.#foresee(agent, probed, 0);
        this.#tally = couldSleep ? this.#tally + 1 : Math.max(0, this.#tally - 2);
      }
      this.#untilProbe = Math.max(0, seat - agents.length);
      if (this.#tally < CONVINCED) return;
      this.#unasked = new Int32Array(2 * STATES);
    }
    this.isOn = !this.isOn;
    this.#tally = 0;
  }

  /** Gives the seats their turn, until the crowd's budget is spent. Returns the seat after the last of them. */
  visit(from: number, end: number): number {
    const rounds = this.#rounds;
    const alarms = this.#alarms;
    if (end > alarms.times.length) {
      alarms.grow((((rounds.roster.agents.length * 1.25) >> 5) + 1) << 5);
      this.#turns = grown(this.#turns, 2 * (alarms.times.length >> Seats.BlockBits), -Infinity);
    }
    this.#from = from;
    let stop = end;
    for (let first = from, batch = Seats.Batch; first < stop; ) {
      const last = Math.min(end, first + batch);
      alarms.ring(first, last, rounds.boxedNow as number);
      const { list } = alarms;
      const count = alarms.listNeedy(first, last);
      if (end > LARGE) this.fetched = this.#fetch(count);
      this.#listedEnd = last;
      for (let index = 0; index < count && list[index] < this.#listedEnd; index++) {
        this.#reached = list[index];
        if (this.#tick(list[index]) && rounds.budget < Infinity && rounds.checkBudget())
          stop = this.#listedEnd = list[index] + 1;
      }
      first = this.#listedEnd;
      // Or members who wake their neighbours would have a long list made for each tick.
      batch = first < last ? 32 : Math.min(2 * batch, Seats.Batch);
    }
    this.#passOver(from, stop);
    return stop;
  }

  /** The same for one seat, and quicker if its member is not due. */
  visitSeat(seat: number): void {
    if (this.#alarms.isSetBeyond(seat, this.#rounds.boxedNow as number)) this.#passOver(seat, seat + 1);
    else this.visit(seat, seat + 1);
  }

  /** Only so that `#fetch` is not optimised away. */
  fetched = 0;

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

  /** Notes that the sleepers in those seats have had their turn. */
  #passOver(from: number, end: number): void {
    const { now, timeMoves } = this.#rounds;
    const turns = this.#turns;
    const first = timeMoves ? Math.min(end, (from + Seats.Block - 1) & -Seats.Block) : end;
    const last = Math.max(first, end & -Seats.Block);
    this.#from = from;
    this.#reached = end;
    for (let seat = from; seat < first; seat++) this.#setClockAt(seat);
    for (let seat = last; seat < end; seat++) this.#setClockAt(seat);
    this.#reached = 0;
    for (let at = 2 * (first >> Seats.BlockBits); at < 2 * (last >> Seats.BlockBits); at += 2) {
      turns[at + Turn.Before] = turns[at + Turn.Last];
      turns[at + Turn.Last] = now;
    }
  }

  #setClockAt(seat: number): void {
    const agent = this.#rounds.roster.agents[seat];
    try {
      if (agent?.phase === Phase.Asleep) this.#setClock(agent);
    } catch {
      // It has been frozen, which will be reported when it is due.
    }
  }

  /** Returns whether anybody is in the seat. */
  #tick(seat: number): boolean {
    const rounds = this.#rounds;
    const { agents } = rounds.roster;
    const agent = agents[seat];
    if (agent === undefined) this.#alarms.set(seat);
    else if (rounds.tickSeats(seat, seat + 1) && agents[seat] === agent && rounds.timeMoves) this.#lull(agent, seat);
    return agent !== undefined;
  }

  /** Returns whether the agent would sleep through enough turns to make up for being put to sleep. */
  #foresee(agent: AgentState, into: Float64Array, index: number): boolean {
    const { program, arrears } = agent.home();
    if (agent.phase !== Phase.Idle || arrears !== undefined) return false;
    foresee(program.entry, agent, into, index);
    if (into[index] > agent.time + SHORTEST_SLEEP * agent.elapsed) return true;
    into[index] = Infinity;
    return false;
  }

  #lull(agent: AgentState, seat: number): void {
    const unasked = this.#unasked;
    const state = 2 * (agent.at & (STATES - 1));
    if (unasked[state] > 0) unasked[state]--;
    else if (this.#foresee(agent, this.#alarms.times, seat)) {
      if (agent.home().sleep !== this) this.#house(agent);
      agent.phase = Phase.Asleep;
      this.#alarms.set(seat);
      this.#sleepers++;
      unasked[state + 1] = 0;
    } else {
      unasked[state] = unasked[state + 1];
      unasked[state + 1] = Math.min(2 * unasked[state] + 1, MAX_UNASKED);
    }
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

  #isPassed(seat: number): boolean {
    return seat >= this.#from && seat < this.#reached;
  }

  nowOf({ seat, time }: AgentState): number {
    return this.#isPassed(seat)
      ? this.#rounds.now
      : Math.max(time, this.#turns[2 * (seat >> Seats.BlockBits) + Turn.Last]);
  }

  deltaOf({ seat, time, elapsed }: AgentState): number {
    const { now, timeMoves } = this.#rounds;
    const last = this.#turns[2 * (seat >> Seats.BlockBits) + Turn.Last];
    // One that has fallen asleep in this turn has had a real tick. None does so unless the time moves.
    if (this.#isPassed(seat)) return timeMoves && time === now ? elapsed : now - Math.max(time, last);
    return last > time ? last - Math.max(time, this.#turns[2 * (seat >> Seats.BlockBits) + Turn.Before]) : elapsed;
  }

  #setClock(agent: AgentState): void {
    agent.elapsed = this.deltaOf(agent);
    agent.time = this.nowOf(agent);
  }

  wake(agent: AgentState): void {
    this.#setClock(agent);
    agent.phase = Phase.Idle;
    this.#sleepers--;
    this.#alarms.clear(agent.seat);
    if (agent.seat > this.#reached && agent.seat < this.#listedEnd) this.#listedEnd = agent.seat;
  }

  /** For a member that is about to move up to an earlier seat, or to keep its own while others move. */
  move(from: number, to: number): void {
    this.#setClockAt(from);
    if (to < this.#alarms.times.length) this.#alarms.copy(from, to);
  }

  /** Forgets the blocks' turns, and all about the seats from `from` on. Sleepers' own clocks must have been set. */
  forgetFrom(from: number): void {
    for (let seat = from; seat < this.#alarms.times.length; seat++) this.#alarms.clear(seat);
    this.#turns.fill(-Infinity);
  }
}
