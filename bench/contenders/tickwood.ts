import type { Agent, BehaviorTree, BuildOptions, UncheckedBuilder } from 'tickwood';
import { observe } from 'tickwood/inspect';
import type { Contender, Runner } from '../measure.js';
import { type Context, leafFunctions, newContext, type TreeNode } from '../random-trees.js';

interface Options {
  readonly library: typeof import('tickwood');
  readonly engine?: BuildOptions<unknown>['engine'];
  readonly through?: 'tick' | 'advance' | 'crowd';
  readonly watchOne?: boolean;
}

export function runnerOf<TContext>(
  through: Options['through'],
): Runner<BehaviorTree<TContext>, Agent<TContext>, TContext> {
  return {
    spawn: (tree) => tree.createAgent(),
    tick:
      through === 'advance'
        ? (agent, _now, context) => agent.advance(1, context)
        : (agent, now, context) => agent.tick(now, context),
    ...(through === 'crowd' && {
      frameOf(trees, contexts) {
        const crowds = trees.map((tree) => tree.createCrowd());
        for (const [index, context] of contexts.entries()) crowds[index % trees.length].add(context);
        return (now) => {
          for (let i = 0; i < crowds.length; i++) crowds[i].tick(now);
        };
      },
    }),
  };
}

function tickWatched(tree: BehaviorTree<Context>): void {
  const agent = tree.createAgent();
  const context = newContext(0);
  observe(agent, () => {});
  for (let now = 0; now < 20_000; now++) agent.tick(now, context);
}

export function contender({
  library,
  engine,
  through,
  watchOne,
}: Options): Contender<BehaviorTree<Context>, Agent<Context>> {
  return {
    ...runnerOf(through),
    leaves: leafFunctions,
    build(root, leaves) {
      const builder: UncheckedBuilder<Context> = new library.BehaviorTreeBuilder();
      const add = (node: TreeNode): void => {
        if (node.children) {
          builder[node.type]();
          node.children.forEach(add);
          builder.end();
        } else builder[node.type](node.name, leaves[node.name] as () => never);
      };
      add(root);
      const tree = builder.build({ engine });
      // The watched agent has its thousands of ticks first, so that it has left its mark on whatever is shared.
      if (watchOne) tickWatched(tree);
      return tree;
    },
  };
}
