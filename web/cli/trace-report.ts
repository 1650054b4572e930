import { formatCsv } from '../core/base/csv';
import { printable } from '../core/base/errors';
import { plural } from '../core/base/format';
import { describeFailure } from '../core/run/ending';
import type { ReportedStep, TraceReport } from '../node/trace';
import type { Printed } from './context';
import { formatTable } from './table';

/** An 80-bit accumulator, with its sign, is shown in full. */
const LONGEST_SHOWN = 26;
const END_DIGITS = 6;
/** Keccak's first two lanes. */
const STATE_DIGITS = 32;

function valueNames(steps: readonly ReportedStep[]): string[] {
  return [...new Set(steps.flatMap(({ values }) => Object.keys(values)))];
}

function cellOf(name: string, value: string): string | bigint {
  return name === 'state' || name === 'stage' ? value : BigInt(value);
}

function traceCsv({ steps }: TraceReport): string {
  const names = valueNames(steps);
  return formatCsv(
    ['probe', 'cycle', ...names],
    steps.map(({ probe, cycle, values }) => [
      probe,
      cycle,
      ...names.map((name) => (name in values ? cellOf(name, values[name]) : undefined)),
    ]),
  );
}

function shortened(text: string): string {
  if (text.length <= LONGEST_SHOWN) return text;
  const digits = text.replace('-', '').length;
  return `${text.slice(0, END_DIGITS)}…${text.slice(-END_DIGITS)} (${digits} digits)`;
}

/** Steps of one kind get a column for each value. Mixed ones would need too many. */
function stepTable(steps: readonly ReportedStep[]): string {
  if (steps.some(({ probe }) => probe !== steps[0].probe)) {
    const rows = steps.map(({ probe, cycle, values }) => {
      const named = Object.entries(values).map(([name, value]) => `${name}=${shortened(value)}`);
      return [probe, cycle, named.join('  ')];
    });
    return formatTable(['Step', 'Cycle', 'Values'], rows);
  }
  const names = valueNames(steps);
  const columns = names.map((name) => {
    const cells = [name, ...steps.map(({ values }) => shortened(values[name] ?? '0'))];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => cell.padStart(width));
  });
  const row = (index: number): string[] => columns.map((cells) => cells[index]);
  return formatTable(
    ['Step', 'Cycle', ...row(0)],
    steps.map(({ probe, cycle }, i) => [probe, cycle, ...row(i + 1)]),
  );
}

function roundTable(steps: readonly ReportedStep[]): string {
  const rows = steps.map(({ probe, cycle, values: { round, stage, state } }) => [
    probe,
    cycle,
    Number(round),
    stage,
    `${state.slice(0, STATE_DIGITS)}…`,
  ]);
  return formatTable(['Step', 'Cycle', 'round', 'stage', 'state'], rows);
}

function traceVerdict(result: TraceReport): string {
  return (
    describeFailure(result) ??
    `The result ${result.matchesHost ? 'matches' : 'DIFFERS from'} the host build's.`
  );
}

function traceText(result: TraceReport): string {
  const { image, op, steps } = result;
  const table = op === 'keccak' ? roundTable(steps) : stepTable(steps);
  const heading = `${printable(image)}: ${plural(steps.length, 'step')} of ${op === 'keccak' ? 'Keccak' : 'a MAC'}, in ${plural(result.cycles, 'cycle')}`;
  const note = table.includes('…') ? 'Long numbers are cut; --json and --csv give them all.\n' : '';
  return `${heading}\n\n${table}\n${note}${traceVerdict(result)}\n`;
}

export function printTrace(
  { report }: { report: TraceReport },
  settings: { csv?: boolean },
): Printed {
  return {
    report,
    text: settings.csv ? traceCsv(report) : traceText(report),
    // A table of steps has no place for the verdict.
    complaints: settings.csv && !report.matchesHost ? [traceVerdict(report)] : [],
    failed: !report.matchesHost && report.stop !== 'cycle-limit',
  };
}
