import { chipNamed } from '../core/program/chips';
import { printable } from '../core/base/errors';
import { LEAKY_IMAGE_NOTE } from '../core/run/kem/explain-image';
import { formatAddress, formatCount, plural } from '../core/base/format';
import { summarise, type CheckedCall } from '../core/analysis/leaks/check';
import {
  describePlace,
  isLeak,
  nearestCaller,
  type Finding,
} from '../core/analysis/leaks/findings';
import { describeFailure } from '../core/run/ending';
import type { Checked, LeaksReport } from '../node/leaks';
import type { Printed } from './context';
import { formatTable } from './table';

const SHOWN_FINDINGS = 50;

export function findingsTable(findings: readonly Finding[]): string {
  const rows = findings.slice(0, SHOWN_FINDINGS).map((finding) => {
    const caller = nearestCaller(finding);
    return [
      finding.kind,
      formatAddress(finding.pc),
      finding.instruction,
      finding.function,
      finding.source ?? '-',
      finding.count,
      finding.firstCycle,
      caller ? describePlace(caller) : '-',
    ];
  });
  const header = ['Kind', 'Address', 'Instruction', 'Function', 'Source', 'Times', 'First cycle'];
  const more = findings.length - rows.length;
  return (
    formatTable([...header, 'Reached from'], rows) +
    (more > 0 ? `… and ${formatCount(more)} more; --json gives all.\n` : '')
  );
}

function resultOf({ stop, findings }: CheckedCall): string {
  if (findings.some(isLeak)) return 'LEAKS';
  return stop === 'returned' ? 'no leak' : `NOT FINISHED (${stop})`;
}

function notesOn(call: CheckedCall): string[] {
  const early = describeFailure(call);
  const advice = call.stop === 'cycle-limit' ? ' Raise --max-cycles.' : '';
  return [
    ...(early ? [`${call.function}: ${early}${advice}`] : []),
    ...call.declaredPublic.map(
      (place) =>
        `${call.function}: a value was declared public at ${describePlace(place)}, ${plural(place.count, 'time')}.`,
    ),
  ];
}

function leaksText(report: LeaksReport): string {
  const { calls, findings } = report;
  const { headline, detail } = summarise(report);
  const table = formatTable(
    ['Function', 'Secret bytes', 'Cycles', 'Result'],
    calls.map((call) => [call.function, call.secretBytes, call.cycles, resultOf(call)]),
  );
  const lines = [
    ...calls.flatMap(notesOn),
    `${headline}. ${detail}`,
    ...(findings.every(isLeak) ? [] : ['A secret address is no leak of time: AVR has no cache.']),
    'Not covered: power, and paths that these calls did not take.',
  ];
  return [
    `${printable(report.image)} on the ${chipNamed(report.mcu).label}\n`,
    table,
    ...(findings.length > 0 ? [findingsTable(findings)] : []),
    `${lines.map(printable).join('\n')}\n`,
  ].join('\n');
}

export function printLeaks({ report, leaksOnPurpose }: Checked): Printed {
  // As for every command, a cycle limit alone is status 0. The report says that it is no pass.
  const broke = report.calls.some(({ stop }) => stop === 'fault' || stop === 'halted');
  return {
    report,
    text: leaksText(report) + (leaksOnPurpose ? `${LEAKY_IMAGE_NOTE}\n` : ''),
    failed: broke || report.findings.some(isLeak),
  };
}
