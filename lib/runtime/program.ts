import { BuildError } from '../definition/errors.js';
import type { Status } from '../definition/status.js';
import { describeCause } from '../definition/text.js';
import { generate } from '../engine/generate.js';
import { interpret } from '../engine/interpret.js';
import type { TickFunction } from '../engine/results.js';
import type { Plan } from '../graph/plan.js';
import type { State } from '../graph/state.js';
import type { Step } from '../graph/step.js';
import { compile, type Instrument, type Source } from '../nodes/compile.js';
import type { BuildOptions } from './options.js';

/** How many ticks make a tree hot enough to be worth generating code for. */
const WARM_UP_TICKS = 1000;
/** Generating goes one chunk at a time, this many ticks apart, so that no frame pays for all of it. */
const TICKS_PER_CHUNK = 100;
/** Past this, generated code no longer fits the processor's caches and the interpreter is as fast. */
const MAX_AUTO_STEPS = 20_000;

/** A host that has refused once is not asked again: each attempt may file a violation report. */
let hostRefuses = false;

export type Settings = Source & Pick<BuildOptions<unknown>, 'engine' | 'onError'>;

/** A compiled tree, and the choice of engine that runs it. */
export class Program {
  readonly settings: Settings;
  readonly plan: Plan;
  generated: TickFunction | undefined = undefined;
  /** A cache for `fingerprintOf`. */
  fingerprint: string | undefined = undefined;
  readonly #entry: Step;
  #generating: Generator<undefined, TickFunction> | undefined = undefined;
  #countdown = 0;

  constructor(settings: Settings, instrument?: Instrument) {
    const { plan, steps } = compile(settings, instrument);
    this.settings = settings;
    this.plan = plan;
    this.#entry = steps[0];
    if (settings.engine === 'compiled') {
      const generating = generate(steps);
      try {
        while (!this.generated) this.generated = generating.next().value;
      } catch (error) {
        throw new BuildError(
          `engine: 'compiled' needs a host that allows generated code; use 'auto' (${describeCause(error)})`,
        );
      }
    } else if (settings.engine !== 'interpreted' && steps.length <= MAX_AUTO_STEPS) {
      this.#generating = generate(steps);
      this.#countdown = WARM_UP_TICKS;
    }
  }

  /** The same tree with more steps. An agent can move between the two at any time. */
  instrumented(instrument: Instrument): Program {
    // Generated code for it would cost the other agents their direct call to the plain tree's.
    return new Program({ ...this.settings, engine: 'interpreted' }, instrument);
  }

  /** Runs a tick while there is no generated code. */
  interpret(agent: State, now: number, context: unknown): Status | undefined {
    if (this.#countdown > 0 && --this.#countdown === 0) this.#generateSome();
    return interpret(this.#entry, agent, now, context);
  }

  #generateSome(): void {
    try {
      if (!hostRefuses) this.generated = this.#generating?.next().value;
    } catch {
      hostRefuses = true;
    }
    if (this.generated || hostRefuses) this.#generating = undefined;
    else this.#countdown = TICKS_PER_CHUNK;
  }
}
