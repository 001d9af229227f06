import type { Agent } from 'tickwood';
import { mountInspector } from 'tickwood/inspect';
import type { Point } from '../geometry.js';
import { paint } from './paint.js';
import { Pointer, type Target } from './pointer.js';
import { FENCE, GATE, HEIGHT, Scene, WIDTH } from './scene.js';

interface Character extends Target {
  readonly name: string;
  readonly agent: Agent<never>;
}

const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
const onClick = (id: string, action: () => void): void => byId(id).addEventListener('click', action);

const scene = new Scene();
const { fight, sky } = scene;
const guards = [...scene.guards].map(
  ([body, agent]): Character => ({ name: body.name, place: () => body, radius: 12, agent }),
);
const fliers = [...sky.agents].map(
  ([body, agent], index): Character => ({ name: `Flier ${index + 1}`, place: () => body, radius: 6, agent }),
);
const boss: Character = { name: 'Boss', place: () => fight.onScreen(fight.boss), radius: 17, agent: fight.agent };
const characters = [...guards, ...fliers, boss];

let isPaused = false;
function setPaused(paused: boolean): void {
  isPaused = paused;
  byId('pause').textContent = paused ? 'Play the game' : 'Pause the game';
}
setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);

let watched: Character | undefined;
function setWatched(character: Character | undefined): void {
  watched = character;
  byId('watching').textContent = character?.name ?? 'The flock';
}
setWatched(guards[0]);
const inspector = mountInspector(byId('inspector'), guards[0].agent, {
  onBreak: () => setPaused(true),
  onPick: (agent) => setWatched(fliers.find((flier) => flier.agent === agent)),
});

function watch(character: Character): void {
  setWatched(character);
  inspector.setAgent(character.agent);
}

const canvas = byId<HTMLCanvasElement>('world');
canvas.width = WIDTH * 2;
canvas.height = HEIGHT * 2;
const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
pen.scale(2, 2);
const pointer = new Pointer(canvas, characters, (character, at) => (character ? watch(character) : scene.drop(at)));

const watchNext = (group: Character[]): void => watch(group[(group.indexOf(watched as Character) + 1) % group.length]);
onClick('pause', () => setPaused(!isPaused));
onClick('next-guard', () => watchNext(guards));
onClick('next-flier', () => watchNext(fliers));
onClick('hit', () => {
  watch(boss);
  fight.strike();
});
onClick('flock', () => {
  setWatched(undefined);
  inspector.setAgent(sky.crowd);
});
onClick('drop', () => {
  const { x, y } = (watched && watched !== boss ? watched : guards[0]).place();
  scene.drop({ x: x + (x < GATE / 2 ? 100 : -100), y: Math.min(y, y < FENCE + 1 ? FENCE - 1 : HEIGHT) });
});

function hintOf(target: Character | undefined, at: Point | undefined): string {
  if (!at) return '';
  return `A click ${target ? `watches ${target.name}` : at.y < FENCE ? 'drops food' : at.x < GATE ? 'drops a barrel' : 'hits the boss'}`;
}

let last: number | undefined;
let frames = 0;
let milliseconds = 0;
function step(seconds: number): void {
  scene.step(seconds);
  // Browsers round their clocks, so one frame's time says little and the mean of many is shown.
  milliseconds += scene.treeMilliseconds;
  if (++frames < 30) return;
  byId('timing').textContent =
    `${characters.length} agents · trees: ${(milliseconds / frames).toFixed(2)} ms per frame`;
  frames = milliseconds = 0;
}

function frame(time: number): void {
  // A hidden tab gets no frames; the cap stops the world from leaping when it comes back.
  if (!isPaused) step(Math.min((time - (last ?? time)) / 1000, 0.05));
  last = time;
  const { target, at } = pointer;
  paint(pen, scene, watched?.place(), target?.place());
  canvas.style.cursor = target ? 'pointer' : 'crosshair';
  byId('hint').textContent = hintOf(target, at);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
