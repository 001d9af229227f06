import { BuildError } from '../definition/errors.js';
import type { NodeType } from '../definition/node.js';
import { isPlainObject } from '../definition/text.js';
import { mismatch } from '../definition/value-rule.js';
import { KINDS } from '../nodes/kinds.js';
import type { BuildOptions } from '../runtime/options.js';
import { BehaviorTree } from '../runtime/tree.js';
import type { Chain } from './chain.js';
import type { Empty } from './nesting.js';
import { Outline } from './outline.js';

class Builder {
  readonly #outline = new Outline();
  #isBuilt = false;

  // The node methods all do the same, so they are made from the list. `Chain` gives them their types.
  static {
    for (const type of Object.keys(KINDS) as NodeType[]) {
      Object.defineProperty(Builder.prototype, type, {
        writable: true,
        configurable: true,
        value(this: Builder, ...args: unknown[]): Builder {
          return this.#add(type, args);
        },
      });
    }
  }

  end(): this {
    this.#open().end();
    return this;
  }

  each<TItem>(items: Iterable<TItem>, add: (builder: this, item: TItem, index: number) => unknown): this {
    const outline = this.#open();
    const { depth } = outline;
    if (!items?.[Symbol.iterator] || typeof add !== 'function') {
      throw new BuildError('each takes an iterable and a function', outline.path());
    }
    let index = 0;
    for (const item of items) {
      add(this, item, index++);
      if (outline.depth !== depth)
        throw new BuildError("each's function must .end() just what it opens", outline.path());
    }
    return this;
  }

  build(options?: BuildOptions<unknown>): BehaviorTree {
    const tree = new BehaviorTree(this.#open().finish(), options);
    this.#isBuilt = true;
    return tree;
  }

  #open(): Outline {
    if (this.#isBuilt)
      throw new BuildError('this builder has been built; start another, and reuse the tree as a subtree');
    return this.#outline;
  }

  #add(type: NodeType, args: unknown[]): this {
    const outline = this.#open();
    const { leading, options: rules } = KINDS[type];
    // An argument that has a default may be left out, as in `repeat({ period: 1 })`.
    if (isPlainObject(args[0]) && rules[leading[0]]?.default !== undefined) args.unshift(undefined);
    const last = args[leading.length];
    const options: Record<string, unknown> = typeof last === 'string' ? { name: last } : { ...(last as object) };
    const refuse = (message: string): never => {
      throw new BuildError(
        message,
        outline.path({ type, name: (options.name ?? args[leading.indexOf('name')]) as string }),
      );
    };
    if (last !== undefined && typeof last !== 'string' && !isPlainObject(last)) {
      refuse(mismatch('the options', 'an object or a name', last));
    }
    if (args[leading.length + 1] !== undefined) {
      refuse(
        `too many arguments: ${type} takes (${[...leading, 'options'].join(', ')}), and a name can go in the options`,
      );
    }
    leading.forEach((key, index) => {
      if (key !== 'name' && options[key] !== undefined) refuse(`${key} is an argument of ${type}, not an option`);
      options[key] ??= args[index];
    });
    outline.add(type, options);
    return this;
  }
}

/** A builder part of the way through its chain. `TNesting` is the stack of open nodes. */
export type BehaviorTreeBuilder<TContext = unknown, TNesting = Empty> = Chain<TContext, TNesting>;

/** A builder whose nesting is checked only at run time, for trees built in separate statements or from data. */
// biome-ignore lint/suspicious/noExplicitAny: only `any` passes every one of the nesting checks
export type UncheckedBuilder<TContext = unknown> = Chain<TContext, any>;

/**
 * Starts a tree. Composites and decorators stay open until `.end()`.
 * @example new BehaviorTreeBuilder<Bot>().sequence().wait(1).do('wave', (tick, bot) => bot.wave()).end().build()
 */
export const BehaviorTreeBuilder = Builder as unknown as new <
  TContext = unknown,
  TNesting = Empty,
>() => BehaviorTreeBuilder<TContext, TNesting>;
