import { describeChoices } from '../core/analysis/tradeoffs/choices';
import { printable } from '../core/base/errors';
import { formatCount } from '../core/base/format';
import { chipNamed } from '../core/program/chips';
import { describeOutside, LEAKY_IMAGE_NOTE } from '../core/run/kem/explain-image';
import { schemeNamed } from '../core/schemes/schemes';
import type { BuildReport, SourceReport } from '../node/build';
import type { Printed } from './context';
import { hostVerdict } from './run-report';
import { formatTable } from './table';

export function printBuild({ report }: { report: BuildReport }): Printed {
  const { output, scheme, mcu, flashBytes, staticRamBytes, edited, problems, warnings } = report;
  const about = [
    `Wrote ${printable(output)}: ${schemeNamed(scheme).label} on the ${chipNamed(mcu).label}, ` +
      `${formatCount(flashBytes)} bytes of flash, ${formatCount(staticRamBytes)} of static RAM`,
    describeChoices(report),
    report.publicKey === 'eeprom' && 'It reads the public key from EEPROM.',
    report.publicKey === 'port' && describeOutside(schemeNamed(scheme)),
    edited.length > 0 && `Changed: ${printable(edited.join(', '))}`,
    report.constantTime === false && LEAKY_IMAGE_NOTE,
  ];
  const table = formatTable(
    ['Operation', 'Cycles', 'Stack bytes', 'Host build'],
    report.operations.map((it) => [it.op, it.cycles, it.stackBytes, hostVerdict(it)]),
  );
  return {
    report,
    text: `${about.filter(Boolean).join('\n')}\n\n${table}`,
    complaints: problems,
    warnings,
    failed: problems.length > 0,
  };
}

export function printSource(
  { report }: { report: SourceReport },
  { output }: { output: string | undefined },
): Printed {
  const { paths, innerLoop, text } = report;
  if (output !== undefined) return { report, text: `Wrote ${printable(output)}.\n` };
  const lines = paths.map((path) =>
    path === innerLoop ? `${path}  (the inner loop)\n` : `${path}\n`,
  );
  return { report, text: text ?? lines.join('') };
}
