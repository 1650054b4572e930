import type { Chip } from '../core/avr/chips';
import { printable } from '../core/errors';
import { formatAddress, formatCount, plural } from '../core/format';
import { summarise, type CheckedCall, type LeakReport } from '../core/leaks/check';
import { describePlace, isLeak, nearestCaller, type Finding } from '../core/leaks/findings';
import { describeFailure } from '../core/run/ending';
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
      formatCount(finding.count),
      formatCount(finding.firstCycle),
      caller ? describePlace(caller) : '-',
    ].map(printable);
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

export function leaksReportText(target: string, chip: Chip, report: LeakReport): string {
  const { calls, findings } = report;
  const { headline, detail } = summarise(report);
  const table = formatTable(
    ['Function', 'Secret bytes', 'Cycles', 'Result'],
    calls.map((call) => [
      printable(call.function),
      formatCount(call.secretBytes),
      formatCount(call.cycles),
      resultOf(call),
    ]),
  );
  const lines = [
    ...calls.flatMap(notesOn),
    `${headline}. ${detail}`,
    ...(findings.every(isLeak) ? [] : ['A secret address is no leak of time: AVR has no cache.']),
    'Not covered: power, and paths that these calls did not take.',
  ];
  return [
    `${printable(target)} on the ${chip.label}\n`,
    table,
    ...(findings.length > 0 ? [findingsTable(findings)] : []),
    `${lines.map(printable).join('\n')}\n`,
  ].join('\n');
}
