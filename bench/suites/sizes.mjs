import { OTHER_WORKLOADS } from '../workloads.mjs';
import { compare } from './core.mjs';

export async function report({ seeds }) {
  const contenders = ['hand-written', 'Tickwood', 'Tickwood, crowd', 'Tickwood, interpreted', 'behavior3js'];
  await compare('One agent and 100,000', contenders, Object.keys(OTHER_WORKLOADS), seeds.slice(0, 1));
}
