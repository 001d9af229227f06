import { DRAW_RANGE } from '../graph/state.js';

/**
 * A stream is a hash of a counter under a key, so its whole state is two numbers and it needs only 32-bit integer
 * arithmetic, which every JavaScript engine does alike. Each has 30 bits: the most that no engine boxes.
 */
export interface RandomStream {
  randomKey: number;
  randomCount: number;
}

const MASK = DRAW_RANGE - 1;

/** MurmurHash3's finaliser: each input bit affects each output bit. */
function mix(input: number): number {
  let bits = Math.imul(input ^ (input >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function draw(stream: RandomStream): number {
  const count = (stream.randomCount + 1) & MASK;
  stream.randomCount = count;
  if (count === 0) stream.randomKey = (stream.randomKey + 1) & MASK;
  const key = stream.randomKey;
  return mix(mix((count + Math.imul(key, 0x9e3779b9)) | 0) ^ key) & MASK;
}

/** A fraction in [0, 1) with all 53 bits. */
export function drawFraction(stream: RandomStream): number {
  return (draw(stream) * 2 ** 23 + (draw(stream) >> 7)) / 2 ** 53;
}

const seedBits = new DataView(new ArrayBuffer(8));

export function seedStream(stream: RandomStream, seed: number = Math.random()): void {
  // All 64 bits count, so 0.5, 1 and 2 ** 32 + 1 are three seeds. Adding 0 makes -0 the same as 0.
  seedBits.setFloat64(0, seed + 0);
  const high = mix(seedBits.getInt32(0) ^ 0x5bd1e995);
  const low = mix(seedBits.getInt32(4) ^ high);
  stream.randomKey = low & MASK;
  stream.randomCount = mix((high + low) | 0) & MASK;
}
