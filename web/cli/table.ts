/** Columns of figures are aligned on the right, and the rest on the left. */
export function formatTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  const columns = header.map((title, i) => ({
    width: Math.max(title.length, ...rows.map((row) => row[i].length)),
    numeric: rows.every((row) => /^([\d,.]+( ms| mJ|%)?|-)$/.test(row[i])),
  }));
  const line = (row: readonly string[]): string =>
    columns
      .map(({ width, numeric }, i) => (numeric ? row[i].padStart(width) : row[i].padEnd(width)))
      .join('  ')
      .trimEnd();
  return `${[header, ...rows].map(line).join('\n')}\n`;
}
