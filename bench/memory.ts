const kept: unknown[] = [];

const collect = globalThis.gc as NodeJS.GCFunction;

/** The bytes that what `make` returns keeps alive. It needs --expose-gc. */
export function retainedBytes(make: () => unknown): number {
  const used = () => {
    collect();
    collect();
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return heapUsed + arrayBuffers;
  };
  const before = used();
  kept.push(make());
  return used() - before;
}

/** With these, nothing is collected during `allocatedBytes`, so all that was allocated can be seen. */
export const ROOMY_HEAP = ['--min-semi-space-size=32', '--max-semi-space-size=32'];

export function allocatedBytes(action: () => void): number {
  collect({ type: 'minor' });
  const before = process.memoryUsage().heapUsed;
  action();
  return process.memoryUsage().heapUsed - before;
}
