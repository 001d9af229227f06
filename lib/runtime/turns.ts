import type { AgentState } from './agent.js';
import { Phase } from './phase.js';
import type { Rounds } from './rounds.js';

/** Seats are kept in blocks, so that one write passes over that many sleepers. */
enum Seats {
  BlockBits = 5,
  Block = 1 << BlockBits,
}

/** Each block of seats has the times of two turns. */
enum Turn {
  Last,
  Before,
}

/**
 * Sleepers' clocks. Passing one over writes nothing to it, so its clock is the later of its own and its block's.
 * Where a block does not get its turn as a whole, or the time has not moved, sleepers' own clocks are set.
 */
export class Turns {
  /** The seats that have been passed over in this turn, and have yet to be told. */
  from = 0;
  reached = 0;
  /** Up to where the list of those to tick still holds. */
  listedEnd = 0;
  readonly #rounds: Rounds;
  #times = new Float64Array(0);

  constructor(rounds: Rounds) {
    this.#rounds = rounds;
  }

  /** Sleepers' own clocks must have been set. */
  reset(seats: number): void {
    this.#times = new Float64Array(2 * ((seats >> Seats.BlockBits) + 1)).fill(-Infinity);
  }

  /** For one who has been woken in mid-turn. If its own is still to come, the list ends before it. */
  squeezeIn(seat: number): void {
    if (seat > this.reached && seat < this.listedEnd) this.listedEnd = seat;
  }

  /** Notes that the sleepers in those seats have had their turn. */
  passOver(from: number, end: number): void {
    const { now, timeMoves } = this.#rounds;
    const times = this.#times;
    const first = timeMoves ? Math.min(end, (from + Seats.Block - 1) & -Seats.Block) : end;
    const last = Math.max(first, end & -Seats.Block);
    this.reached = 0;
    for (let seat = from; seat < first; seat++) this.passOverSeat(seat);
    for (let seat = last; seat < end; seat++) this.passOverSeat(seat);
    for (let at = 2 * (first >> Seats.BlockBits); at < 2 * (last >> Seats.BlockBits); at += 2) {
      times[at + Turn.Before] = times[at + Turn.Last];
      times[at + Turn.Last] = now;
    }
  }

  passOverSeat(seat: number): void {
    const agent = this.#rounds.roster.agents[seat];
    const { now } = this.#rounds;
    if (agent === undefined || agent.phase !== Phase.Asleep || this.#hasJustDozedOff(agent)) return;
    try {
      agent.elapsed = now - Math.max(agent.time, this.#times[2 * (seat >> Seats.BlockBits) + Turn.Last]);
      agent.time = now;
    } catch {
      // It has been frozen, which will be reported when it is due.
    }
  }

  nowOf({ seat, time }: AgentState): number {
    return this.#isPassed(seat) ? this.#rounds.now : Math.max(time, this.#timeOf(seat, Turn.Last));
  }

  deltaOf(agent: AgentState): number {
    const { seat, time, elapsed } = agent;
    const last = this.#timeOf(seat, Turn.Last);
    if (this.#isPassed(seat)) return this.#hasJustDozedOff(agent) ? elapsed : this.#rounds.now - Math.max(time, last);
    return last > time ? last - Math.max(time, this.#timeOf(seat, Turn.Before)) : elapsed;
  }

  setClock(agent: AgentState): void {
    agent.elapsed = this.deltaOf(agent);
    agent.time = this.nowOf(agent);
  }

  /** One that has fallen asleep in this turn has had a real tick. None does so unless the time moves. */
  #hasJustDozedOff({ time }: AgentState): boolean {
    return this.#rounds.timeMoves && time === this.#rounds.now;
  }

  /** A frozen sleeper cannot be woken, and may outlast its seat. */
  #timeOf(seat: number, turn: Turn): number {
    return this.#times[2 * (seat >> Seats.BlockBits) + turn] ?? -Infinity;
  }

  #isPassed(seat: number): boolean {
    return seat >= this.from && seat < this.reached;
  }
}
