/** What the command line asks of a suite. */
export interface Settings {
  readonly seeds: readonly number[];
  workloadsOf(names: readonly string[]): string[];
  contendersOf(names: readonly string[]): string[];
  readonly chart: string | undefined;
}

export type Row = readonly (string | number)[];

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Three significant digits, which is more than the noise leaves. */
export function figure(value: string | number): string {
  return typeof value === 'number'
    ? Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 })
    : value;
}

/** Prints a table as Markdown, ready for docs/speed.md. */
export function printTable(title: string, head: Row, rows: readonly Row[]): void {
  const line = (cells: Row): string => `| ${cells.map(figure).join(' | ')} |`;
  console.log(
    [`\n## ${title}\n`, line(head), line(head.map((_, column) => (column ? '--:' : '---'))), ...rows.map(line)].join(
      '\n',
    ),
  );
}

export function requireSameWork(label: string, results: readonly { checksum: number }[]): void {
  if (new Set(results.map(({ checksum }) => checksum)).size > 1) {
    throw new Error(`${label}: the contenders did different work: ${JSON.stringify(results)}`);
  }
}
