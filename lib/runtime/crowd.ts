import { post } from '../compiler/mail.js';
import type { Agent } from '../definition/agent.js';
import { describeCause } from '../definition/text.js';
import { AMOUNT, accepts, COUNT, NUMBER, requireOptions, SPAN } from '../definition/value-rule.js';
import type { AgentState } from './agent.js';
import { eventNamed } from './by-name.js';
import { badStep, badTime, shiftClock } from './clock.js';
import type { AgentOptions, CrowdOptions } from './options.js';
import { Phase, refuseIfSaving } from './phase.js';
import type { Program } from './program.js';
import { Roster } from './roster.js';
import { Seeds } from './seeds.js';
import { spawn } from './spawn.js';

/** Many agents of one tree, ticked in the order added. Made by `tree.createCrowd()`. */
export class Crowd<in TContext = unknown> {
  readonly #program: Program;
  readonly #roster = new Roster();
  readonly #seeds: Seeds;
  readonly #every: number;
  readonly #budget: number;
  #now = 0;
  /** The same, in a field that can be undefined, and so holds a fraction in one box that all agents can be given. */
  #boxedNow: number | undefined = undefined;
  #previous = 0;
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
    this.#seeds = new Seeds(options.seed);
  }

  /** Vue leaves objects with a tag of their own out of its stores, whose proxies cannot reach private fields. */
  get [Symbol.toStringTag](): string {
    return 'Crowd';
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
    const agent = spawn(this.#program, options, this.#seeds.next());
    const origin = options?.snapshot ? 'loaded' : options?.seed === undefined ? 'dealt' : 'seeded';
    this.#seeds.admit(agent, origin, this.#roster.agents);
    if (origin === 'loaded' && agent.now > this.#now) {
      if (this.#started) shiftClock(agent, this.#now);
      // So that `advance` goes on from the moment of saving.
      else this.#now = agent.now;
    }
    this.#roster.add(agent, context);
    return agent;
  }

  /** Halts the agent and never ticks it again. Returns false if it is not in this crowd. */
  remove(agent: Agent<TContext>): boolean {
    const roster = this.#roster;
    const member = roster.find(agent as AgentState);
    if (!member) return false;
    refuseIfSaving(member.phase, 'remove');
    const context = roster.remove(member);
    this.#seeds.dismiss(member);
    if (!this.#ticking && roster.gaps > roster.size) roster.closeGaps();
    try {
      member.halt(context);
    } catch (error) {
      // Thrown into the leaf that removed it, this would cost an innocent agent its tick.
      if (!this.#ticking) throw error;
      this.#collect(error);
    }
    return true;
  }

  /** Sends the event to every member. Returns whether any node listens to it. */
  send(name: string): boolean {
    const { plan } = this.#program;
    const event = eventNamed(plan, name);
    if (event) for (const agent of this.#roster.agents) if (agent) post(plan, event, agent);
    return event !== undefined;
  }

  /** Ticks the agents that are due at the absolute game time `now`. Their errors come as one `AggregateError`. */
  tick(now: number): void {
    if (this.#ticking) throw new Error('cannot tick a crowd from inside its own tick');
    if (!Number.isFinite(now) || (this.#started && now < this.#now))
      throw badTime(now, this.#started ? this.#now : undefined);
    this.#previous = this.#started ? this.#now : now;
    this.#now = this.#boxedNow = now;
    this.#started = this.#ticking = true;
    this.#errors = undefined;
    try {
      this.#tickDue();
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
    if (!accepts(AMOUNT, delta)) throw badStep(delta);
    this.tick(this.#now + delta);
  }

  #tickDue(): void {
    const roster = this.#roster;
    if (this.#budget < Infinity) this.#deadline = this.#program.settings.clock() + this.#budget;
    if (roster.gaps * 8 > roster.size) roster.closeGaps();
    const seats = roster.agents.length;
    if (roster.cursor >= roster.roundEnd && (this.#callsLeft <= 0 || roster.roundEnd === 0)) {
      roster.beginRound(seats);
      this.#callsLeft = this.#every;
    }
    const from = roster.cursor;
    const share = Math.ceil((roster.roundEnd - from) / Math.max(1, this.#callsLeft));
    if (this.#callsLeft > 0) this.#callsLeft--;
    if (!this.#tickUpTo(from + share) || this.#every > 1 || from === 0) return;

    // The last call ran out of budget, and this one has some to spare for the newcomers and the front of the line.
    if (!this.#tickUpTo(seats)) return;
    roster.beginRound(seats);
    if (this.#tickUpTo(from)) roster.cursor = seats;
  }

  /** Returns whether any budget is left. */
  #tickUpTo(end: number): boolean {
    const roster = this.#roster;
    if (this.#budget === Infinity) this.#tickSeats(roster.cursor, end);
    else {
      const { clock } = this.#program.settings;
      while (roster.cursor < end) {
        const seat = roster.cursor++;
        if (!roster.agents[seat]) continue;
        this.#tickSeats(seat, seat + 1);
        if (clock() >= this.#deadline) return false;
      }
    }
    roster.cursor = end;
    return true;
  }

  /** The time has been checked once for all, so an agent in the usual state needs only its clock set. */
  #tickSeats(from: number, end: number): void {
    const { agents, contexts } = this.#roster;
    const now = this.#now;
    for (let seat = from; seat < end; seat++) {
      const agent = agents[seat];
      if (agent === undefined) continue;
      try {
        const delta = now - agent.now;
        if (agent.phase === Phase.Idle && delta >= 0) {
          agent.now = now;
          agent.delta = delta;
          agent.run(this.#boxedNow as number, contexts[seat]);
        } else this.#tickNewcomer(agent, contexts[seat]);
      } catch (error) {
        this.#collect(error);
      }
    }
  }

  #collect(error: unknown): void {
    this.#errors ??= [];
    this.#errors.push(error);
  }

  #tickNewcomer(agent: AgentState, context: unknown): void {
    // Its clock is ahead, as when a crowd's first tick is earlier than the snapshots loaded into it.
    if (agent.phase === Phase.Idle) shiftClock(agent, this.#previous);
    agent.tick(this.#now, context);
  }
}
