import { printable } from '../core/base/errors';
import { FORMATS, type FormatName } from '../core/analysis/tradeoffs/export/formats';
import { reportOf, rowsOf, type Column } from '../core/analysis/tradeoffs/export/report';
import type { Sweep } from '../core/analysis/tradeoffs/export/sweep';
import type { Session } from '../node/session';
import { formatOfFile, sweep, type SweepSettings } from '../node/sweep';
import type { Printed } from './context';
import { formatTable } from './table';

function toText(sweep: Sweep): string {
  // The command line prints the warnings itself.
  const designs = sweep.designs.map((design) => ({ ...design, warnings: [] }));
  const { caption, figures, verdicts, cortexM4, notes } = reportOf({ ...sweep, designs });
  const table = (columns: readonly Column[]): string =>
    formatTable(
      columns.map(({ title }) => title),
      rowsOf(columns),
    );
  const footer = notes.map((note) => `${printable(note)}\n`).join('');
  const m4 = cortexM4 ? [`${cortexM4.caption}\n`, table(cortexM4.columns)] : [];
  return [`${caption}\n`, table(figures), table(verdicts), ...m4, footer].join('\n');
}

export async function printSweep(
  ids: readonly string[],
  { format, json, ...settings }: SweepSettings & { format?: FormatName | 'table'; json?: boolean },
  session: Session,
): Promise<Printed> {
  const name = json ? 'json' : (format ?? formatOfFile(settings.output) ?? 'table');
  const write = name === 'table' ? toText : FORMATS[name].write;
  const { report, text, piped, unwritten } = await sweep(ids, settings, session, write);
  const complaints = report.images.flatMap(({ image, problems }) =>
    problems.map((problem) => `${image}: ${problem}`),
  );
  const shown = settings.output === undefined ? text : undefined;
  return {
    text: shown ?? '',
    // What a program is to read has no warnings after it.
    piped: name === 'table' ? piped : (shown ?? piped),
    unwritten,
    warnings: report.warnings,
    complaints,
    failed: complaints.length > 0,
  };
}
