// Runs in a page: a game of one agent with the inspector on it.
import { BehaviorTreeBuilder, type UncheckedBuilder } from 'tickwood';
import { mountInspector, record } from 'tickwood/inspect';
import { median } from './measure.js';

const FRAMES = 300;

/** Every node is ticked in every tick, and `changing` of them change their status. */
function agentOf(nodes: number, changing: number) {
  const builder: UncheckedBuilder = new BehaviorTreeBuilder();
  builder.reactiveParallel();
  for (let index = 1; index < nodes; index++)
    builder.do(`leaf ${index}`, (tick) =>
      index <= changing && Math.round(tick * 60 + index) % 2 ? 'success' : 'running',
    );
  return builder.end().build().createAgent();
}

/** Frames a second, the median and the worst milliseconds of a frame's script, and the bytes of a recorded tick. */
export async function timePanel(nodes: number, changing: number): Promise<number[]> {
  const context = { x: 0.5, hp: 100 };
  const recorded = agentOf(nodes, changing);
  const recording = record(recorded);
  const sizeAfter = (ticks: number): number => {
    for (let count = 0; count < ticks; count++)
      recorded.advance(1 / 60, Object.assign(context, { x: context.x + 0.013 }));
    return JSON.stringify(recording).length;
  };
  const bytes = -(sizeAfter(2) - sizeAfter(60)) / 60;

  const agent = agentOf(nodes, changing);
  const host = document.body.appendChild(document.createElement('div'));
  host.style.cssText = 'width: 430px; height: 820px';
  mountInspector(host, agent);
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const busy: number[] = [];
  let began = 0;
  for (let frame = -30; frame < FRAMES; frame++) {
    const time = await nextFrame();
    if (frame === 0) began = time;
    agent.advance(1 / 60, Object.assign(context, { x: context.x + 0.013 }));
    if (frame >= 0) busy.push(performance.now() - time);
  }
  return [(1000 * FRAMES) / ((await nextFrame()) - began), median(busy), Math.max(...busy), bytes];
}
