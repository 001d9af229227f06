import { fileURLToPath } from 'node:url';

export default {
  // With the overlay, mending a first edit that was broken makes Vite load the page again.
  server: { hmr: { overlay: false } },
  // Only here: a game has the package installed.
  resolve: { alias: { tickwood: fileURLToPath(new URL('../../lib/index.ts', import.meta.url)) } },
};
