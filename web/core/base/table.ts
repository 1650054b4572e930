/** What tables share, whether they are shown or written to a file. */

export interface SortOrder<Key extends string = string> {
  readonly key: Key;
  readonly descending: boolean;
}

const names = new Intl.Collator('en', { numeric: true });

/** Rows without a value come last either way. */
export function sortedBy<Row>(
  rows: readonly Row[],
  valueOf: (row: Row) => string | number | undefined,
  descending: boolean,
): Row[] {
  return rows.toSorted((first, second) => {
    const [a, b] = [valueOf(first), valueOf(second)];
    if (a === undefined || b === undefined)
      return Number(a === undefined) - Number(b === undefined);
    const ascending =
      typeof a === 'number' && typeof b === 'number' ? a - b : names.compare(String(a), String(b));
    return descending ? -ascending : ascending;
  });
}

/** The cells are Markdown already. By default, every column but the first is aligned right. */
export function markdownTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
  rule: readonly string[] = header.map((_, column) => (column === 0 ? ':--' : '--:')),
): string {
  return [header, rule, ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}
