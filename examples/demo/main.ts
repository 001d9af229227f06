import type { Agent } from 'tickwood';
import { mountInspector } from 'tickwood/inspect';
import { nearest, type Point } from '../geometry.js';
import { paint } from './paint.js';
import { FENCE, HEIGHT, Scene, WIDTH } from './scene.js';

interface Character {
  readonly name: string;
  readonly body: Point;
  readonly agent: Agent<never>;
}

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

const scene = new Scene();
const guards: Character[] = [...scene.guards].map(([body, agent]) => ({ name: body.name, body, agent }));
const fliers: Character[] = [...scene.sky.agents].map(([body, agent], index) => ({
  name: `Flier ${index + 1}`,
  body,
  agent,
}));
const characters = new Map([...guards, ...fliers].map((character) => [character.body, character]));

let watched = guards[0];
const inspector = mountInspector(byId('inspector'), watched.agent);
byId('watching').textContent = watched.name;

function watch(character: Character): void {
  watched = character;
  inspector.setAgent(character.agent);
  byId('watching').textContent = character.name;
}

const canvas = byId<HTMLCanvasElement>('world');
canvas.width = WIDTH * 2;
canvas.height = HEIGHT * 2;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
pen.scale(2, 2);

canvas.addEventListener('click', ({ offsetX, offsetY }) => {
  const at = { x: (offsetX / canvas.clientWidth) * WIDTH, y: (offsetY / canvas.clientHeight) * HEIGHT };
  const hit = characters.get(nearest(at, [...characters.keys()], 18) as Point);
  if (hit) watch(hit);
  else scene.drop(at);
});
const watchNext = (group: Character[]): void => watch(group[(group.indexOf(watched) + 1) % group.length]);
byId('next-guard').addEventListener('click', () => watchNext(guards));
byId('next-flier').addEventListener('click', () => watchNext(fliers));
byId('drop').addEventListener('click', () => {
  const { x, y } = watched.body;
  scene.drop({ x: x + (x < WIDTH / 2 ? 100 : -100), y: Math.min(y, y < FENCE + 1 ? FENCE - 1 : HEIGHT) });
});

let last: number | undefined;
let frames = 0;
let milliseconds = 0;
function frame(time: number): void {
  // A hidden tab gets no frames; the cap stops the world from leaping when it comes back.
  scene.step(Math.min((time - (last ?? time)) / 1000, 0.05));
  last = time;
  paint(pen, scene, watched.body);
  // Browsers round their clocks, so one frame's time says little and the mean of many is shown.
  milliseconds += scene.treeMilliseconds;
  if (++frames === 30) {
    byId('timing').textContent =
      `${characters.size} agents · trees: ${(milliseconds / frames).toFixed(2)} ms per frame, leaves included`;
    frames = milliseconds = 0;
  }
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
