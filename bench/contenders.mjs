/** Each contender's module, from this folder, and its options. */
export const CONTENDERS = {
  'hand-written': ['contenders/hand-written.mjs'],
  'hand-written, calling the leaves': ['contenders/hand-written.mjs', { callsLeaves: true }],
  Tickwood: ['contenders/tickwood.mjs'],
  'Tickwood, advance': ['contenders/tickwood.mjs', { through: 'advance' }],
  'Tickwood, crowd': ['contenders/tickwood.mjs', { through: 'crowd' }],
  'Tickwood, beside a watched agent': ['contenders/tickwood.mjs', { watchOne: true }],
  'Tickwood, interpreted': ['contenders/tickwood.mjs', { engine: 'interpreted' }],
  behavior3js: ['peers/behavior3js.mjs'],
  behaviortree: ['peers/behaviortree.mjs'],
  mistreevous: ['peers/mistreevous.mjs'],
};

export async function contenderNamed(name) {
  const [path, options] = CONTENDERS[name];
  return (await import(`./${path}`)).contender(options);
}
