import { switchesOf } from '../builder/switch-names.js';
import type { Agent } from '../definition/agent.js';
import { BuildError } from '../definition/errors.js';
import type { NodeDefinition } from '../definition/node.js';
import { checkOptions, FUNCTION, oneOf } from '../definition/value-rule.js';
import { Crowd } from './crowd.js';
import type { AgentOptions, BuildOptions, CrowdOptions } from './options.js';
import { Program, type Settings } from './program.js';
import { AGENT_OPTIONS, spawn } from './spawn.js';

const BUILD_OPTIONS = {
  engine: oneOf('auto', 'interpreted', 'compiled'),
  onError: FUNCTION,
  clock: FUNCTION,
  references: { expects: 'an object with the functions idOf and find', type: 'object' },
} as const;

const realClock = (): number => performance.now();

/** An immutable tree that any number of agents share. Get one from a builder or a loader. */
export class BehaviorTree<in TContext = unknown> {
  /** The frozen definition. */
  readonly root: NodeDefinition;
  readonly #settings: Settings;
  #program: Program | undefined;

  /** For builders and loaders, which validate `root`. */
  constructor(root: NodeDefinition, options: BuildOptions<TContext> = {}) {
    checkOptions(options, BUILD_OPTIONS, (message) => {
      throw new BuildError(`build: ${message}`);
    });
    const { engine, onError, clock = realClock, references } = options as BuildOptions<unknown>;
    if (references && (typeof references.idOf !== 'function' || typeof references.find !== 'function'))
      throw new BuildError(`build: references must be ${BUILD_OPTIONS.references.expects}`);
    this.root = root;
    this.#settings = { root, switches: switchesOf(root), engine, onError, clock, references };
    if (engine === 'compiled') this.#compiled();
    Object.freeze(this);
  }

  /** Makes one character's state: new, or loaded from a snapshot. */
  createAgent<TGiven extends TContext = TContext>(options?: AgentOptions<TGiven>): Agent<TContext> {
    return spawn(this.#compiled(), options, AGENT_OPTIONS, options?.context);
  }

  /** Makes a crowd, the fastest way to tick many agents: empty, or loaded from a snapshot. */
  createCrowd<TMember extends TContext = TContext>(options?: CrowdOptions<TMember>): Crowd<TMember> {
    return new Crowd(this.#compiled(), options as CrowdOptions);
  }

  /** Compiling waits for the first agent, because a tree that only serves as a subtree never has one. */
  #compiled(): Program {
    this.#program ??= new Program(this.#settings);
    return this.#program;
  }
}
