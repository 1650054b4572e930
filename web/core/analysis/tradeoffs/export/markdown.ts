import { markdownTable } from '../../../base/table';
import { printable } from '../../../base/errors';
import { rowsOf, type Column, type Report } from './report';

/** Text that stays text, in a table's cell or at the start of a list's item. */
export function escapeMarkdown(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|&~#$]/g, '\\$&')
    .replace(/(?<=\bwww)\.|:(?=\/\/)/gi, '\\$&')
    .replace(/^([-+])(?= )/, '\\$1')
    .replace(/^(\d+)([.)])(?= )/, '$1\\$2');
}

/** A code span has no escapes: its fence is longer than any run of backticks inside. */
function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, pad] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return `${fence}${pad}${printable(text)}${pad}${fence}`;
}

function table(columns: readonly Column[]): string {
  return markdownTable(
    columns.map(({ title }) => escapeMarkdown(title)),
    rowsOf(columns).map((row) => row.map(escapeMarkdown)),
    columns.map(({ numeric }) => (numeric ? '---:' : '---')),
  );
}

export function toMarkdown(report: Report): string {
  const { caption, figures, verdicts, cortexM4, notes, recipe } = report;
  const steps = recipe.map(
    (step) => `- ${escapeMarkdown(step.name)}: ${step.code.map(code).join(', ')}`,
  );
  const blocks = [
    escapeMarkdown(caption),
    table(figures),
    table(verdicts),
    ...(cortexM4 ? [escapeMarkdown(cortexM4.caption), table(cortexM4.columns)] : []),
    notes.map((note) => `- ${escapeMarkdown(note)}`).join('\n'),
    'To repeat it:',
    steps.join('\n'),
  ];
  return `${blocks.join('\n\n')}\n`;
}
