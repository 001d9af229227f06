import { SnapshotError } from '../definition/errors.js';
import type { AgentState } from '../runtime/agent.js';
import type { Rounds } from '../runtime/rounds.js';
import { Tape } from './checkpoint.js';

export function checkpointCrowd(rounds: Rounds, reuse: unknown): Tape {
  rounds.refuseIfBusy('checkpoint');
  const tape = Tape.blank(reuse);
  const { roster, seeds } = rounds;
  const { agents, contexts, rates } = roster;
  tape.put(rounds.program);
  tape.put(rounds.started);
  tape.put(seeds.hasLoaded);
  tape.putNumber(rounds.now);
  tape.putNumber(rounds.callsLeft);
  tape.putNumber(roster.cursor);
  tape.putNumber(roster.roundEnd);
  tape.putNumber(seeds.stream.randomKey);
  tape.putNumber(seeds.stream.randomCount);
  for (const list of rates.lists) {
    tape.putNumber(list.length);
    for (let index = 0; index < list.length; index++) tape.putNumber(list[index]);
  }
  tape.putNumber(agents.length);
  for (let seat = 0; seat < agents.length; seat++) {
    const agent = agents[seat];
    tape.put(agent);
    tape.put(contexts[seat]);
    if (agent) tape.putAgent(agent, contexts[seat], roster.hasContext);
  }
  return tape.finish(rounds);
}

export function restoreCrowd(rounds: Rounds, checkpoint: unknown): void {
  rounds.refuseIfBusy('restore');
  const tape = Tape.rewound(checkpoint, rounds, 'crowd');
  if (tape.take() !== rounds.program) throw new SnapshotError('the checkpoint is from another tree');
  const { roster, seeds } = rounds;
  const { agents, contexts, rates } = roster;
  // While they still have their seats, and the crowd its time.
  roster.sleep.turnOff();
  rounds.started = tape.take();
  seeds.hasLoaded = tape.take();
  seeds.holders = undefined;
  rounds.now = tape.takeNumber();
  rounds.callsLeft = tape.takeNumber() | 0;
  roster.cursor = tape.takeNumber() | 0;
  roster.roundEnd = tape.takeNumber() | 0;
  seeds.stream.randomKey = tape.takeNumber() | 0;
  seeds.stream.randomCount = tape.takeNumber() | 0;
  for (const list of rates.lists) {
    const length = tape.takeNumber() | 0;
    if (list.length > length) list.length = length;
    for (let index = 0; index < length; index++) list[index] = tape.takeNumber();
  }
  const seats = tape.takeNumber() | 0;
  for (let seat = 0; seat < seats; seat++) {
    const agent = tape.take<AgentState | undefined>();
    const context = tape.take();
    if (seat === agents.length || agents[seat] !== agent) roster.replace(seat, agent, context);
    if (agent) tape.takeAgent(agent);
  }
  for (let seat = seats; seat < agents.length; seat++) roster.replace(seat, undefined, undefined);
  if (agents.length > seats) agents.length = contexts.length = seats;
}
