import { chipNamed } from '../core/avr/chips';
import { printable } from '../core/errors';
import { formatAddress, formatChipTime, formatCount, formatShare, plural } from '../core/format';
import type { BudgetVerdict } from '../core/profile/budget';
import type { TableName } from '../core/profile/export';
import type { Comparison, Difference, Profile, StackFrame } from '../core/profile/types';
import { formatTable } from './table';

export interface ReportOptions {
  readonly clock: number;
  readonly table: TableName;
  readonly top: number;
}

export interface ProfileReport {
  readonly profile: Profile;
  /** False where the program, or the one that it is compared with, is Intel HEX. */
  readonly knowsStaticData: { readonly profile: boolean; readonly baseline: boolean };
  readonly matchesHost?: boolean;
  readonly budgets?: readonly BudgetVerdict[];
  readonly baseline?: Profile;
  readonly comparison?: Comparison;
}

const SHOWN_NAME_CHARACTERS = 72;
const SHOWN_FRAMES = 24;
const SHOWN_UART_CHARACTERS = 4000;

const ENDINGS: Readonly<Record<Profile['stop'], string>> = {
  halted: 'Halted',
  returned: 'Returned',
  'cycle-limit': 'Reached the limit (--max-cycles raises it)',
  fault: 'Faulted',
};

function shown(name: string): string {
  const long = name.length > SHOWN_NAME_CHARACTERS;
  return printable(long ? `${name.slice(0, SHOWN_NAME_CHARACTERS - 1)}…` : name);
}

function topRows(header: readonly string[], rows: readonly string[][], top: number): string {
  const rest =
    rows.length > top ? `… and ${formatCount(rows.length - top)} more (--top shows them)\n` : '';
  return formatTable(header, rows.slice(0, top)) + rest;
}

function summary(
  { profile, knowsStaticData, matchesHost }: ProfileReport,
  clockMHz: number,
): string {
  const { cycles, stackBytes, staticRamBytes, work } = profile;
  const called = profile.functions.find(({ symbol }) => symbol === profile.function)?.name;
  const start =
    profile.function === undefined ? 'from reset' : `calling ${shown(called ?? profile.function)}`;
  const ram = knowsStaticData.profile
    ? `${plural(stackBytes + staticRamBytes, 'byte')} (${formatCount(stackBytes)} of stack, ${formatCount(staticRamBytes)} static)`
    : `${plural(stackBytes, 'byte')} of stack (static data is unknown in a HEX file)`;
  const lines = [
    `${printable(profile.name)} on the ${chipNamed(profile.mcu).label}, ${start}`,
    `${ENDINGS[profile.stop]} after ${plural(cycles, 'cycle')}, ${formatChipTime(cycles, clockMHz)} at ${clockMHz} MHz.`,
    `RAM: ${ram}. Flash: ${plural(profile.flashBytes, 'byte')}.`,
  ];
  if (work.other < cycles) {
    const share = (part: number): string => formatShare(part, cycles);
    lines.push(
      `Hashing ${share(work.hashing)}, arithmetic ${share(work.arithmetic)}, other ${share(work.other)}.`,
    );
  }
  if (matchesHost !== undefined) {
    lines.push(`The answer ${matchesHost ? 'matches' : 'DIFFERS from'} the host build's.`);
  }
  return `${lines.join('\n')}\n`;
}

function costTable(
  { functions, lines, classes, cycles }: Profile,
  { table, top }: ReportOptions,
): string {
  const spent = (part: number): string[] => [
    formatCount(part),
    `${((100 * part) / (cycles || 1)).toFixed(1)}%`,
  ];
  if (table === 'classes') {
    const rows = classes.map((row) => [
      row.name,
      ...spent(row.cycles),
      formatCount(row.instructions),
    ]);
    return topRows(['Class', 'Cycles', 'Share', 'Instructions'], rows, top);
  }
  if (table === 'lines') {
    if (lines.length === 0)
      return 'The file has no source lines for this code. Compile with -g, and give the ELF.\n';
    const rows = lines.map((row) => [
      printable(`${row.file}:${row.line}`),
      shown(functions[row.fn].name),
      ...spent(row.cycles),
    ]);
    return topRows(['Line', 'Function', 'Cycles', 'Share'], rows, top);
  }
  const rows = functions.map((row) => [
    shown(row.name),
    formatCount(row.calls),
    ...spent(row.selfCycles),
    ...[row.totalCycles, row.frameBytes, row.codeBytes].map(formatCount),
  ]);
  return topRows(
    ['Function', 'Calls', 'Self cycles', 'Share', 'Total cycles', 'Frame bytes', 'Code bytes'],
    rows,
    top,
  );
}

function frameTable({ functions }: Profile, frames: readonly StackFrame[]): string {
  const rows = frames.map(({ fn, repeats, bytes, pc, source }) => [
    shown(functions[fn].name) + (repeats > 1 ? ` ×${formatCount(repeats)}` : ''),
    formatCount(bytes),
    source === undefined ? formatAddress(pc) : printable(source),
  ]);
  if (rows.length > SHOWN_FRAMES) {
    const hidden = frames.slice(SHOWN_FRAMES / 2, -SHOWN_FRAMES / 2);
    const bytes = formatCount(hidden.reduce((sum, frame) => sum + frame.bytes, 0));
    rows.splice(SHOWN_FRAMES / 2, hidden.length, [
      `… ${formatCount(hidden.length)} more`,
      bytes,
      '',
    ]);
  }
  return formatTable(['Frame', 'Bytes', 'At'], rows);
}

function stackSection(profile: Profile): string {
  const { fault, peak } = profile;
  if (!fault)
    return `The stack is deepest at cycle ${formatCount(peak.cycle)}:\n${frameTable(profile, peak.frames)}`;
  const place = `In ${shown(fault.function)}${fault.source ? `, at ${printable(fault.source)}` : ''}`;
  return `${printable(fault.message)}\n${place}. The call stack:\n${frameTable(profile, fault.callStack)}`;
}

function uartSection({ uart }: Profile): string {
  const cut = uart.length > SHOWN_UART_CHARACTERS ? ', the end (--json gives all)' : '';
  const lines = uart
    .slice(-SHOWN_UART_CHARACTERS)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  return `UART${cut}:\n${lines.map((line) => `  ${printable(line.replaceAll('\t', '  '))}\n`).join('')}`;
}

function comparisonSection(
  baseline: Profile,
  comparison: Comparison,
  knowsStaticData: boolean,
  top: number,
): string {
  const changeWidth =
    formatCount(Math.max(comparison.cycles.before, comparison.cycles.after, 1e5)).length + 1;
  const row = (name: string, { before, after, change }: Difference): string[] => [
    name,
    formatCount(before),
    formatCount(after),
    `${change > 0 ? '+' : ''}${formatCount(change)}`.padStart(changeWidth),
  ];
  const totals = [
    row('Cycles', comparison.cycles),
    row('Stack bytes', comparison.stackBytes),
    ...(knowsStaticData ? [row('Static RAM bytes', comparison.staticRamBytes)] : []),
    row('Flash bytes', comparison.flashBytes),
  ];
  const changed = comparison.functions
    .filter(({ selfCycles }) => selfCycles.change !== 0)
    .map(({ name, selfCycles }) => row(shown(name), selfCycles));
  const columns = ['Before', 'After', 'Change'.padStart(changeWidth)];
  const byFunction =
    changed.length > 0
      ? topRows(['Self cycles of', ...columns], changed, top)
      : 'No function differs in its cycles.\n';
  return `Against ${printable(baseline.name)} (${baseline.stop}):\n${formatTable(['Figure', ...columns], totals)}\n${byFunction}`;
}

function budgetSection(budgets: readonly BudgetVerdict[], knowsStaticData: boolean): string {
  const rows = budgets.map(({ name, limit, used, met }) => {
    const broken =
      used > limit ? `BROKEN by ${formatCount(used - limit)}` : 'BROKEN: the run did not end';
    return [name, formatCount(used), formatCount(limit), met ? 'met' : broken];
  });
  const stackOnly = !knowsStaticData && budgets.some(({ name }) => name === 'ram');
  const note = stackOnly ? 'For a HEX file, ram counts only the stack. Give the ELF.\n' : '';
  return formatTable(['Budget', 'Used', 'Limit', 'Verdict'], rows) + note;
}

export function profileText(report: ProfileReport, options: ReportOptions): string {
  const { profile, baseline, comparison, budgets, knowsStaticData } = report;
  const bothKnow = knowsStaticData.profile && knowsStaticData.baseline;
  return [
    summary(report, options.clock),
    costTable(profile, options),
    profile.uart && uartSection(profile),
    stackSection(profile),
    baseline && comparison && comparisonSection(baseline, comparison, bothKnow, options.top),
    budgets && budgetSection(budgets, knowsStaticData.profile),
  ]
    .filter(Boolean)
    .join('\n');
}
