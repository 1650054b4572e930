import { printable } from '../core/base/errors';
import { plural } from '../core/base/format';
import type { ExportReport } from '../node/export';
import type { Printed } from './context';

export function printExport({ report }: { report: ExportReport }): Printed {
  const { name, output, files } = report;
  const text = `Wrote ${name} to ${printable(output)}: ${plural(files.length, 'file')}. Start with its README.md.\n`;
  return { report, text };
}
