// Compiled, never run. Each expected error must occur, or the compiler fails.
import {
  type Agent,
  type AsyncAction,
  type BehaviorTree,
  BehaviorTreeBuilder,
  type BuildOptions,
  type Callback,
  type Coroutine,
  type Duration,
  type InComposite,
  type ScopeHooks,
  Status,
  type TaskHooks,
  type UncheckedBuilder,
} from 'tickwood';
import { fromBt, fromJSON, type Leaves, methodsOf, toJSON } from 'tickwood/formats';
import { observe, toText } from 'tickwood/inspect';

interface Gun {
  ammo: number;
}
interface Bot {
  mana: number;
  gun: Gun;
}
const start = () => new BehaviorTreeBuilder<Bot>();
declare const bot: Bot;

// Nesting
export const tree: BehaviorTree<Bot> = start().selector().inverter().success().end().sequence().end().end().build();
// @ts-expect-error nothing is open
start().success().end();
// @ts-expect-error still open
start().sequence().success().build();
// @ts-expect-error empty
start().build();
// @ts-expect-error a decorator without a child
start().inverter().end();
// @ts-expect-error a decorator with two
start().inverter().success().failure();
// @ts-expect-error two roots
start().success().failure();
start()
  .sequence()
  .each([1, 2], (b, seconds) => b.timeout(seconds).running().end())
  .end()
  .build();
start()
  .sequence()
  // @ts-expect-error each must close what it opens
  .each([1, 2], (b) => b.selector());

function rest<TOuter>(builder: BehaviorTreeBuilder<Bot, InComposite<TOuter>>) {
  return builder.wait(1).success();
}
rest(start().sequence()).end().build();

const loose: UncheckedBuilder<Bot> = new BehaviorTreeBuilder();
loose.sequence();
loose.do('spend', (_tick, { mana }) => (mana ? Status.Success : Status.Failure));
loose.end();
loose.build();

// Leaves and options
// @ts-expect-error no status
start().do('forgets', () => {});
// @ts-expect-error a boolean is no status
start().do('checks', () => true);
// @ts-expect-error a promise is no status
start().do('later', async () => Status.Success);
// @ts-expect-error a status is no boolean
start().condition('acts', () => Status.Success);
// @ts-expect-error not in the context
start().condition('rich', (_tick, context) => context.gold > 0);
// @ts-expect-error an unknown option
start().sequence({ shufle: true });
start().doAsync('fetch', async (_tick, _bot, _agent, signal) => (signal.aborted ? 'failure' : undefined));
start().doAsync('nothing', async () => {});
start().coroutine('dance', function* (tick) {
  yield;
  const woken: number = yield [1, 2];
  return woken > tick ? Status.Success : Status.Failure;
});
start().task('walk', {
  start: () => new Set<number>(),
  update: (tick, _bot, seen) => (seen.has(tick) ? 'success' : 'running'),
  save: (seen) => [...seen],
  load: (saved) => new Set(saved),
});
// @ts-expect-error the state is inferred from start
start().task('count', { start: () => 1, update: (_tick, _bot, state) => (state.length ? 'success' : 'running') });

// Contexts
const shoot = new BehaviorTreeBuilder<Gun>().condition('loaded', (_tick, gun) => gun.ammo > 0).build();
start().subtree(new BehaviorTreeBuilder<{ mana: number }>().success().build());
start().subtree(shoot, { context: ({ gun }) => gun });
// @ts-expect-error the context does not fit
start().subtree(shoot);
// @ts-expect-error the mapped context does not fit
start().subtree(shoot, { context: ({ mana }) => mana });
// @ts-expect-error a context that lacks something
new BehaviorTreeBuilder<{ mana: number }>().subtree(tree);
const agent: Agent<Bot> = tree.createAgent();
agent.tick(0, bot);
// @ts-expect-error the wrong context
agent.tick(0, bot.gun);
// @ts-expect-error the wrong context
tree.createCrowd().add(bot.gun);
// @ts-expect-error read only
agent.now = 1;

// Events, rates and run-time trees
start()
  .repeat({ period: [1, 2] })
  .retry([1, 3])
  .repeat((_tick, { mana }) => mana, { period: 1 })
  .waitFor('hit', { keep: 1 })
  .end()
  .end()
  .end()
  .build();
start()
  .match('mood', (_tick, { mana }) => mana > 1)
  .on('hit', { when: [true], restart: true })
  .uninterruptible()
  .success()
  .end()
  .end()
  .end()
  .build();
// @ts-expect-error no label
start().match('mood', (_tick, { gun }) => gun);
// @ts-expect-error a verdict of the other parallel
start().parallel({ verdict: 'last' });
start().sequenceOver('guns', (_tick, { gun }) => [gun], shoot);
start().sequenceOver('ammo', () => [1, 2], shoot, { context: (_bot, ammo) => ({ ammo }) });
// @ts-expect-error the items do not fit
start().sequenceOver('ammo', () => [1, 2], shoot);
declare const jobs: Map<'shoot' | 'idle', BehaviorTree<Gun>>;
start().dynamicSubtree('job', jobs, (_tick, { mana }) => (mana ? 'shoot' : undefined), { context: ({ gun }) => gun });
// @ts-expect-error the context does not fit
start().dynamicSubtree('job', jobs, () => 'shoot');
// @ts-expect-error no such key
start().dynamicSubtree('job', jobs, () => 'shot', { context: ({ gun }: Bot) => gun });
start()
  .composite('own', { start: () => ({ tries: 0 }), next: (_tick, _bot, state) => (state.tries++ ? 'success' : 0) })
  .end()
  .build();

// A library of leaves serves every context that extends its own.
interface Boss extends Bot {
  phase: number;
}
declare const shared: {
  check: Callback<Bot, boolean>;
  task: TaskHooks<Bot>;
  counting: TaskHooks<Bot, number>;
  scope: ScopeHooks<Bot>;
  pause: Duration<Bot>;
  fetch: AsyncAction<Bot>;
  dance: Coroutine<Bot>;
  options: BuildOptions<Bot>;
  leaves: Leaves<Bot>;
  annotated(tick: number, context: Bot, self: Agent<Bot>): void;
};
new BehaviorTreeBuilder<Boss>()
  .guard('check', shared.check)
  .scope('scope', shared.scope)
  .sequence()
  .task('task', shared.task)
  .task('counting', shared.counting)
  .wait(shared.pause)
  .doAsync('fetch', shared.fetch)
  .coroutine('dance', shared.dance)
  .effect('annotated', shared.annotated)
  .end()
  .end()
  .end()
  .build(shared.options);
fromJSON<Boss>('', shared.leaves);
declare const enraged: Callback<Boss, boolean>;
// @ts-expect-error not the other way round
start().condition('enraged', enraged);
declare const bossAgent: Agent<Boss>;
// @ts-expect-error a boss's agent cannot be ticked with any bot
export const anyAgent: Agent<Bot> = bossAgent;
// @ts-expect-error the wrong context
start().effect('halts', (_tick, { gun }, self) => self.halt(gun));

declare function play(): void;
export const stateless: TaskHooks<Bot> = { start: play, update: () => 'running' };
// @ts-expect-error a start must return the state, if there is one
export const forgetful: TaskHooks<Bot, Gun | undefined> = { start: play, update: () => 'running' };
export function holding<T>(make: () => T): TaskHooks<Bot, T> {
  return { start: make, update: () => 'running' };
}
start().task('inferred', { start: play, update: () => 'running' });

// The other entries
class Wolf {
  howl(): Status {
    return Status.Success;
  }
}
fromBt('howl', methodsOf(Wolf)).createAgent().tick(0, new Wolf());
// @ts-expect-error the class is the context
fromBt('howl', methodsOf(Wolf)).createAgent().tick(0, bot);
fromJSON<Bot>(toJSON(tree), {
  rich: (_tick, { mana }) => mana > 1,
  above:
    (least: number) =>
    (_tick: number, { mana }: Bot) =>
      mana > least,
  named: (first: string, second: string) => () => first < second,
  walk: { start: () => 0, update: (_tick, { mana }) => (mana ? 'running' : 'success') },
  // @ts-expect-error not in the context
  poor: (_tick, { gold }) => gold < 1,
  below:
    (most: number) =>
    (_tick, { mana }) =>
      mana < most,
  // @ts-expect-error the wrong context
  loaded: (_tick: number, { ammo }: Gun) => ammo > 0,
  // @ts-expect-error a misspelt status
  stroll: { start: () => 0, update: () => 'sucess' },
  // @ts-expect-error no leaf
  speed: 5,
});
toText(tree, agent);
observe(agent, (event) => event.type === 'result' && event.status);

// Trees that change
declare const botTree: BehaviorTree<Bot>;
declare const gunTree: BehaviorTree<Gun>;
const bots = botTree.createCrowd({ snapshot: botTree.createCrowd().snapshot(), contexts: [bot], migrate: true });
for (const [member, { mana }] of bots) member.setTree(botTree, bot, { onDrop: (_dropped, { gun }) => gun.ammo + mana });
bots.restore(bots.checkpoint());
// @ts-expect-error it needs another context
bots.setTree(gunTree);
// @ts-expect-error a snapshot is no checkpoint
bots.restore(bots.snapshot());
// @ts-expect-error not the tree's context
botTree.createCrowd({ snapshot: bots.snapshot(), contexts: [bot.gun] });
