import type { Agent } from '../definition/agent.js';
import { describeCause } from '../definition/text.js';
import { COUNT, NUMBER, requireOptions, SPAN } from '../definition/value-rule.js';
import type { AgentState } from './agent.js';
import { checkStep, checkTime } from './clock.js';
import type { AgentOptions, CrowdOptions } from './options.js';
import { IDLE } from './phase.js';
import type { Program } from './program.js';
import { drawFraction, type RandomStream, seedStream } from './random.js';
import { Roster } from './roster.js';
import { shiftClock } from './snapshot.js';
import { spawn } from './spawn.js';

/** Many agents of one tree, ticked in the order added. Made by `tree.createCrowd()`. */
export class Crowd<in TContext = unknown> {
  readonly #program: Program;
  readonly #roster = new Roster();
  readonly #seeds: RandomStream = { randomKey: 0, randomCount: 0 };
  readonly #every: number;
  readonly #budget: number;
  #now = 0;
  #started = false;
  #ticking = false;
  /** How many more calls the current round is spread over. */
  #callsLeft = 0;
  #deadline = Infinity;
  #errors: unknown[] | undefined = undefined;

  /** For `tree.createCrowd`. */
  constructor(program: Program, options: CrowdOptions = {}) {
    requireOptions(options, { seed: NUMBER, every: COUNT, budget: SPAN });
    this.#program = program;
    this.#every = options.every ?? 1;
    this.#budget = options.budget ?? Infinity;
    seedStream(this.#seeds, options.seed);
  }

  /** How many agents it has. */
  get size(): number {
    return this.#roster.size;
  }

  /** The game time of its last tick. Before the first it is 0, or the latest clock of the agents loaded into it. */
  get now(): number {
    return this.#now;
  }

  /** Adds a new or loaded agent, to be ticked with `context`. One added during a tick first runs in the next. */
  add(context: TContext, options?: AgentOptions): Agent<TContext> {
    const agent = spawn(this.#program, options, drawFraction(this.#seeds));
    // So that `advance` goes on from the moment of saving.
    if (!this.#started && agent.now > this.#now) this.#now = agent.now;
    this.#roster.add(agent, context);
    return agent;
  }

  /** Halts the agent and never ticks it again. Returns false if it is not in this crowd. */
  remove(agent: Agent<TContext>): boolean {
    const roster = this.#roster;
    if (!roster.has(agent as AgentState)) return false;
    const context = roster.remove(agent as AgentState);
    if (!this.#ticking && roster.gaps > roster.size) roster.closeGaps();
    agent.halt(context as TContext);
    return true;
  }

  /** Ticks the agents that are due at the absolute game time `now`. Their errors come as one `AggregateError`. */
  tick(now: number): void {
    if (this.#ticking) throw new Error('cannot tick a crowd from inside its own tick');
    checkTime(now, this.#started ? this.#now : -Infinity);
    const previous = this.#started ? this.#now : now;
    this.#now = now;
    this.#started = this.#ticking = true;
    this.#errors = undefined;
    try {
      this.#tickDue(now, previous);
    } finally {
      this.#ticking = false;
    }
    const errors = this.#errors as unknown[] | undefined;
    if (errors)
      throw new AggregateError(
        errors,
        `errors in ${errors.length} of a crowd's agents; the first: ${describeCause(errors[0])}`,
      );
  }

  /** Adds `delta` to the crowd's clock and ticks. */
  advance(delta: number): void {
    checkStep(delta, this.#now);
    this.tick(this.#now + delta);
  }

  #tickDue(now: number, previous: number): void {
    const roster = this.#roster;
    if (this.#budget < Infinity) this.#deadline = this.#program.plan.clock() + this.#budget;
    if (roster.gaps * 8 > roster.size) roster.closeGaps();
    const seats = roster.agents.length;
    if (roster.cursor >= roster.roundEnd && this.#callsLeft <= 0) {
      roster.beginRound(seats);
      this.#callsLeft = this.#every;
    }
    const from = roster.cursor;
    const share = Math.ceil((roster.roundEnd - from) / Math.max(1, this.#callsLeft));
    if (this.#callsLeft > 0) this.#callsLeft--;
    if (!this.#tickUpTo(from + share, now, previous) || this.#every > 1 || from === 0) return;

    // The last call ran out of budget, and this one has some to spare for the newcomers and the front of the line.
    if (!this.#tickUpTo(seats, now, previous)) return;
    roster.beginRound(seats);
    if (this.#tickUpTo(from, now, previous)) roster.cursor = seats;
  }

  /** Returns whether any budget is left. */
  #tickUpTo(end: number, now: number, previous: number): boolean {
    const roster = this.#roster;
    const { agents, contexts } = roster;
    const { clock } = this.#program.plan;
    const hasBudget = this.#budget < Infinity;
    for (let seat = roster.cursor; seat < end; seat++) {
      const agent = agents[seat];
      if (agent === undefined) continue;
      try {
        // A snapshot from a later time than the crowd's: its moment of saving becomes the crowd's last tick.
        if (agent.now > now && agent.phase === IDLE) shiftClock(agent, previous);
        agent.tick(now, contexts[seat]);
      } catch (error) {
        this.#errors ??= [];
        this.#errors.push(error);
      }
      if (hasBudget && clock() >= this.#deadline) {
        roster.cursor = seat + 1;
        return false;
      }
    }
    roster.cursor = end;
    return true;
  }
}
