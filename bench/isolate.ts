// Calls an exported function in a process of its own, so that no measurement shapes the code that another runs.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const self = fileURLToPath(import.meta.url);

export function isolated<TArgs extends unknown[], TResult>(
  moduleUrl: string,
  measure: (...args: TArgs) => TResult,
  args: TArgs,
  nodeFlags: readonly string[] = [],
): Awaited<TResult> {
  const command = ['--expose-gc', ...nodeFlags, self, moduleUrl, measure.name, JSON.stringify(args)];
  return JSON.parse(
    execFileSync(process.execPath, command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }),
  );
}

if (process.argv[1] === self) {
  const [moduleUrl, name, args] = process.argv.slice(2);
  // Not awaited at the top level: the module that it loads imports this one.
  import(moduleUrl).then(async (module) => console.log(JSON.stringify(await module[name](...JSON.parse(args)))));
}
