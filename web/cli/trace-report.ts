import { toHex } from '../core/bytes';
import { formatCsv } from '../core/csv';
import { printable } from '../core/errors';
import { formatCount, plural } from '../core/format';
import type { OperationResult } from '../core/kem/results';
import { describeFailure } from '../core/run/ending';
import type { MacTrace } from '../core/trace/mac-trace';
import type { TraceStep } from '../core/trace/steps';
import { formatTable } from './table';

/** An 80-bit accumulator, with its sign, is shown in full. */
const LONGEST_SHOWN = 26;
const END_DIGITS = 6;

function mapValues<From>(
  record: Readonly<Record<string, From>>,
  text: (value: From) => string,
): Record<string, string> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, text(value)]));
}

function valueNames(steps: readonly TraceStep[]): string[] {
  return [...new Set(steps.flatMap(({ values }) => Object.keys(values)))];
}

export function traceJson(target: string, seed: string, { steps, result }: MacTrace): object {
  return {
    image: target,
    op: result.op,
    seed,
    stop: result.stop,
    fault: result.fault,
    cycles: result.cycles,
    matchesHost: result.matchesHost,
    inputs: mapValues(result.inputs, toHex),
    outputs: result.stop === 'returned' ? mapValues(result.outputs, toHex) : {},
    steps: steps.map(({ probe, cycle, values }) => ({
      probe,
      cycle,
      values: mapValues(values, String),
    })),
  };
}

export function traceCsv({ steps }: MacTrace): string {
  const names = valueNames(steps);
  return formatCsv(
    ['probe', 'cycle', ...names],
    steps.map(({ probe, cycle, values }) => [probe, cycle, ...names.map((name) => values[name])]),
  );
}

function shortened(value: bigint): string {
  const text = value.toString();
  if (text.length <= LONGEST_SHOWN) return text;
  const digits = text.replace('-', '').length;
  return `${text.slice(0, END_DIGITS)}…${text.slice(-END_DIGITS)} (${digits} digits)`;
}

/** Steps of one kind get a column for each value. Mixed ones would need too many. */
function stepTable(steps: readonly TraceStep[]): string {
  if (steps.some(({ probe }) => probe !== steps[0].probe)) {
    const rows = steps.map(({ probe, cycle, values }) => {
      const named = Object.entries(values).map(([name, value]) => `${name}=${shortened(value)}`);
      return [probe, formatCount(cycle), named.join('  ')];
    });
    return formatTable(['Step', 'Cycle', 'Values'], rows);
  }
  const names = valueNames(steps);
  const columns = names.map((name) => {
    const cells = [name, ...steps.map(({ values }) => shortened(values[name] ?? 0n))];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => cell.padStart(width));
  });
  const row = (index: number): string[] => columns.map((cells) => cells[index]);
  return formatTable(
    ['Step', 'Cycle', ...row(0)],
    steps.map(({ probe, cycle }, i) => [probe, formatCount(cycle), ...row(i + 1)]),
  );
}

export function traceVerdict(result: OperationResult): string {
  return (
    describeFailure(result) ??
    `The result ${result.matchesHost ? 'matches' : 'DIFFERS from'} the host build's.`
  );
}

export function traceText(target: string, { steps, result }: MacTrace): string {
  const table = stepTable(steps);
  const heading = `${printable(target)}: ${plural(steps.length, 'step')} of a MAC, in ${plural(result.cycles, 'cycle')}`;
  const note = table.includes('…') ? 'Long numbers are cut; --json and --csv give them all.\n' : '';
  return `${heading}\n\n${table}\n${note}${traceVerdict(result)}\n`;
}
