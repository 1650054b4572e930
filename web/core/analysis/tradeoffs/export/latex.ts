/** A fragment to `\input`, which needs no package. */
import { printable } from '../../../base/errors';
import { rowsOf, type Column, type Report } from './report';

const COMMANDS: Readonly<Partial<Record<string, string>>> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // After \\ or \item, these would be read as the command's own.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
};

/** As many as fit a page, since a tabular cannot break. */
const ROWS_PER_TABLE = 40;

export function escapeLatex(text: string): string {
  return printable(text)
    .replace(/[\\~^<>|[\]*&%$#_{}]/g, (special) => COMMANDS[special] ?? `\\${special}`)
    .replace(/-(?=-)/g, '-{}');
}

function tables(caption: string, columns: readonly Column[]): string[] {
  const line = (cells: readonly string[]): string => `${cells.map(escapeLatex).join(' & ')} \\\\`;
  const rows = rowsOf(columns);
  return Array.from({ length: Math.ceil(rows.length / ROWS_PER_TABLE) }, (_, page) => [
    '\\begin{table}[htbp]',
    '\\centering\\scriptsize\\setlength{\\tabcolsep}{3pt}',
    `\\caption{${escapeLatex(caption)}}`,
    `\\begin{tabular}{${columns.map(({ numeric }) => (numeric ? 'r' : 'l')).join('')}}`,
    '\\hline',
    line(columns.map(({ title }) => title)),
    '\\hline',
    ...rows.slice(page * ROWS_PER_TABLE, (page + 1) * ROWS_PER_TABLE).map(line),
    '\\hline',
    '\\end{tabular}',
    '\\end{table}',
    '',
  ]).flat();
}

export function toLatex({ caption, figures, verdicts, notes, recipe }: Report): string {
  const code = (text: string): string => `\\texttt{${escapeLatex(text)}}`;
  const lines = [
    ...tables(caption, figures),
    ...tables('What fits.', verdicts),
    '\\begin{itemize}\\scriptsize\\raggedright',
    ...notes.map((note) => `\\item ${escapeLatex(note)}`),
    ...recipe.map((step) => `\\item ${escapeLatex(step.name)}: ${step.code.map(code).join(', ')}`),
    '\\end{itemize}',
  ];
  return `${lines.join('\n')}\n`;
}
