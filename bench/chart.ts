import { figure } from './report.js';

const ROW = 34;
const LABELS = 210;
const BARS = 480;

/** A bar chart of `[name, nanoseconds]` pairs, as ticks per millisecond so that the scale is linear and longer is better. */
export function chartOf(title: string, times: readonly (readonly [string, number])[]): string {
  const least = Math.min(...times.map(([, time]) => time));
  const bars = times.map(([name, time], index) => {
    const y = 50 + index * ROW;
    const width = Math.max(1, (least / time) * BARS).toFixed(1);
    const fill = name.startsWith('Tickwood') ? '#2f6fde' : '#9aa4b2';
    return `<text x="${LABELS - 10}" y="${y + 16}" text-anchor="end">${name}</text><rect x="${LABELS}" y="${y}" width="${width}" height="22" rx="2" fill="${fill}"/><text x="${LABELS + Number(width) + 8}" y="${y + 16}">${figure(1e6 / time)}</text>`;
  });
  const [width, height] = [LABELS + BARS + 80, 58 + times.length * ROW];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif" font-size="14" fill="#1c2430" role="img"><title>${title}</title>
<rect width="${width}" height="${height}" rx="8" fill="#fbfcfe"/><text x="20" y="30" font-weight="600">${title}</text>
${bars.join('\n')}
</svg>
`;
}
