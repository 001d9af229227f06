const kept = [];

/** The bytes that what `make` returns keeps alive. It needs --expose-gc. */
export function retainedBytes(make) {
  const used = () => {
    globalThis.gc();
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  };
  const before = used();
  kept.push(make());
  return used() - before;
}

/** With these, nothing is collected during `allocatedBytes`, so all that was allocated can be seen. */
export const ROOMY_HEAP = ['--min-semi-space-size=32', '--max-semi-space-size=32'];

export function allocatedBytes(action) {
  globalThis.gc({ type: 'minor' });
  const before = process.memoryUsage().heapUsed;
  action();
  return process.memoryUsage().heapUsed - before;
}
