// npm run bench [-- SUITE... --seeds=1,2 --chart=FILE]. With no suite named it runs them all.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';

const SUITES = ['core', 'sizes', 'reactive', 'costs', 'features', 'frames', 'scaling', 'bundle', 'chromium'];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: 'string', default: '11,12,13' }, chart: { type: 'string' } },
});
const unknown = positionals.find((suite) => !SUITES.includes(suite));
if (unknown) throw new Error(`there is no suite "${unknown}"; use ${SUITES.join(', ')}`);

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}, seeds ${values.seeds}`);
for (const suite of positionals.length ? positionals : SUITES) {
  await (await import(`./suites/${suite}.mjs`)).report({
    seeds: values.seeds.split(',').map(Number),
    chart: values.chart,
  });
}
