// A bot for a lane battle. Its leaves share their choices through the context.
import { BehaviorTreeBuilder, Status } from 'tickwood';

interface Card {
  name: string;
  cost: number;
}

interface Lane {
  name: string;
  ours: number;
  theirs: number;
}

interface Bot {
  mana: number;
  hand: Card[];
  lanes: Lane[];
  target?: Lane;
  unit?: Card;
}

const shortfall = (lane: Lane): number => lane.theirs - lane.ours;
const affordable = (bot: Bot): Card[] => bot.hand.filter((card) => card.cost <= bot.mana);

// biome-ignore format: tree shape
const tree = new BehaviorTreeBuilder<Bot>()
  .sequence('defend')
    .condition('can afford a unit', (_turn, bot) => affordable(bot).length > 0)
    .condition('outnumbered', (_turn, bot) => bot.lanes.some((lane) => shortfall(lane) > 0))
    .effect('pick the target', (_turn, bot) => {
      bot.target = bot.lanes.reduce((worst, lane) => (shortfall(lane) > shortfall(worst) ? lane : worst));
    })
    .effect('pick the unit', (_turn, bot) => {
      bot.unit = affordable(bot).reduce((best, card) => (card.cost > best.cost ? card : best));
    })
    .do('deploy', (turn, bot) => {
      if (!bot.target || !bot.unit) return Status.Failure;
      bot.mana -= bot.unit.cost;
      bot.target.ours++;
      console.log(`turn ${turn}: ${bot.unit.name} to the ${bot.target.name} lane`);
      return Status.Success;
    })
  .end()
  .build();

const left: Lane = { name: 'left', ours: 0, theirs: 0 };
const right: Lane = { name: 'right', ours: 0, theirs: 0 };
const hand: Card[] = [
  { name: 'archer', cost: 3 },
  { name: 'giant', cost: 5 },
];
const bot: Bot = { mana: 0, hand, lanes: [left, right] };
const agent = tree.createAgent();

for (let turn = 1; turn <= 14; turn++) {
  bot.mana++;
  if (turn === 1) left.theirs++;
  if (turn === 9) right.theirs += 2;
  agent.tick(turn, bot);
}
