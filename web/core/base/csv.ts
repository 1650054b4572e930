/** CSV as in RFC 4180, made safe to open in a spreadsheet. */

export type CsvCell = string | number | bigint | undefined;

/** A spreadsheet keeps 15 significant digits. */
const FIRST_ROUNDED = 10n ** 15n;

/** Text that a spreadsheet would run as a formula or read as a number, or that has the mark itself. */
const NOT_TAKEN_AS_TEXT = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠'.\d])/;

/** A leading apostrophe marks a cell as text. A program that reads the file drops it. */
function cellText(cell: CsvCell): string {
  if (cell === undefined) return '';
  const needsMark =
    typeof cell === 'string'
      ? NOT_TAKEN_AS_TEXT.test(cell)
      : cell >= FIRST_ROUNDED || cell <= -FIRST_ROUNDED;
  return `${needsMark ? "'" : ''}${cell}`;
}

/** Some spreadsheets also split at semicolons and tabs. */
function field(cell: CsvCell): string {
  const text = cellText(cell);
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function formatCsv(
  header: readonly string[],
  rows: readonly (readonly CsvCell[])[],
): string {
  return [header, ...rows].map((row) => `${row.map(field).join(',')}\r\n`).join('');
}
