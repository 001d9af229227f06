import { buildTree, type Smith } from './tree.js';

const crowd = buildTree().createCrowd();
const smiths: Smith[] = ['Ada', 'Bram', 'Cleo'].map((name) => ({ name, doing: '', swords: 0 }));
for (const smith of smiths) crowd.add(smith);

function show(id: string, text: string): void {
  (document.getElementById(id) as HTMLElement).textContent = text;
}

let last: number | undefined;
requestAnimationFrame(function frame(time: number): void {
  requestAnimationFrame(frame);
  const seconds = Math.min((time - (last ?? time)) / 1000, 0.1);
  last = time;
  try {
    crowd.advance(seconds);
  } catch (error) {
    show('error', String(error));
  }
  show('smiths', smiths.map(({ name, doing, swords }) => `${name} ${doing}, and has sold ${swords}`).join('\n'));
});

if (import.meta.hot) {
  import.meta.hot.on('vite:beforeUpdate', () => show('error', ''));
  import.meta.hot.on('vite:error', ({ err }) => show('error', err.message));
  import.meta.hot.accept('./tree.js', async (edited) => {
    try {
      // Vite gives no module if the file throws, and only logs why.
      if (edited) crowd.setTree((edited.buildTree as typeof buildTree)());
      else await import(/* @vite-ignore */ `./tree.ts?t=${Date.now()}`);
    } catch (error) {
      if (edited || !document.getElementById('error')?.textContent) show('error', String(error));
    }
  });
}
