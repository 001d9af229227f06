export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Three significant digits, which is more than the noise leaves. */
export function figure(value) {
  return typeof value === 'number'
    ? Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 })
    : value;
}

/** Prints a table as Markdown, ready for docs/speed.md. */
export function printTable(title, head, rows) {
  const line = (cells) => `| ${cells.map(figure).join(' | ')} |`;
  console.log(
    [`\n## ${title}\n`, line(head), line(head.map((_, column) => (column ? '--:' : '---'))), ...rows.map(line)].join(
      '\n',
    ),
  );
}

export function requireSameWork(label, results) {
  if (new Set(results.map(({ checksum }) => checksum)).size > 1) {
    throw new Error(`${label}: the contenders did different work: ${JSON.stringify(results)}`);
  }
}
