/** A fragment to `\input`, which needs no package and fits the page of the class `article`. */
import { groupBy } from '../../../base/collections';
import { sum } from '../../../base/numbers';
import { escapeBreakable, escapeLatex, linesWithin, pointsWide, settable } from './latex-text';
import { rowsOf, type Column, type Report } from './report';

const TEXT_POINTS = 345;
const PADDING_POINTS = 3;
/** A column of words is broken into lines beyond this, but for the names, which take what is left. */
const WORDS_POINTS = 118;
const LEAST_NAME_POINTS = 40;
/** As many as fit a page with the caption, since a tabular cannot break. */
const LINES_PER_TABLE = 56;
/** The notes give a longer name in full. */
const LINES_PER_CELL = 12;

/** Each row as its lines, and each line as its cells. */
function brokenRows(columns: readonly Column[]): string[][][] {
  const widths = columns.map(({ title, numeric, cells }) => {
    const widest = Math.max(...[title, ...cells].map((cell) => pointsWide(settable(cell))));
    return numeric ? widest : Math.min(widest, WORDS_POINTS);
  });
  const taken = sum(widths.slice(1)) + 2 * PADDING_POINTS * columns.length;
  widths[0] = Math.max(LEAST_NAME_POINTS, TEXT_POINTS - taken);
  return rowsOf(columns).map((row) => {
    const cells = row.map((cell, i) => linesWithin(settable(cell), widths[i]));
    const height = Math.min(LINES_PER_CELL, Math.max(...cells.map((lines) => lines.length)));
    return Array.from({ length: height }, (_, line) => cells.map((lines) => lines.at(line) ?? ''));
  });
}

function tables(caption: string, columns: readonly Column[]): string[] {
  const pages: string[][][] = [[]];
  for (const lines of brokenRows(columns)) {
    if (pages[pages.length - 1].length + lines.length > LINES_PER_TABLE) pages.push([]);
    pages[pages.length - 1].push(...lines);
  }
  const line = (cells: readonly string[]): string => `${cells.map(escapeLatex).join(' & ')} \\\\`;
  return pages.flatMap((lines, page) => [
    '\\begin{table}[htbp]',
    `\\centering\\scriptsize\\setlength{\\tabcolsep}{${PADDING_POINTS}pt}`,
    `\\caption{${escapeLatex(caption)}${page > 0 ? ' (Continued.)' : ''}}\\smallskip`,
    `\\begin{tabular}{${columns.map(({ numeric }) => (numeric ? 'r' : 'l')).join('')}}`,
    '\\hline',
    line(columns.map(({ title }) => title)),
    '\\hline',
    ...lines.map(line),
    '\\hline',
    '\\end{tabular}',
    '\\end{table}',
    '',
  ]);
}

export function toLatex({ topics, figures, verdicts, cortexM4, notes, recipe }: Report): string {
  const code = (text: string): string => `\\texttt{${escapeBreakable(text)}}`;
  const [names, ...others] = [...figures, ...verdicts.slice(1)];
  const lines = [
    ...[...groupBy(others, ({ topic }) => topic)].flatMap(([topic, columns]) =>
      tables(topics[topic], [names, ...columns]),
    ),
    ...(cortexM4 ? tables(cortexM4.caption, cortexM4.columns) : []),
    '\\begin{itemize}\\scriptsize\\raggedright\\setlength{\\itemsep}{0pt}',
    ...notes.map((note) => `\\item ${escapeBreakable(note)}`),
    ...recipe.map(
      (step) => `\\item ${escapeBreakable(step.name)}: ${step.code.map(code).join(', ')}`,
    ),
    '\\end{itemize}',
  ];
  return `${lines.join('\n')}\n`;
}
