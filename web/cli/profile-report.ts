import { describeHome } from '../core/avr/ram-use';
import { sum } from '../core/base/numbers';
import { chipNamed } from '../core/program/chips';
import { formatSourceLine } from '../core/program/debug/lines';
import { printable } from '../core/base/errors';
import {
  describeCallbacks,
  describeKeyStorage,
  LEAKY_IMAGE_NOTE,
} from '../core/run/kem/explain-image';
import {
  formatAddress,
  formatChipTime,
  formatCount,
  formatShare,
  plural,
} from '../core/base/format';
import type { BudgetVerdict } from '../core/analysis/profile/budget';
import type { Named } from '../core/analysis/profile/export';
import type { Comparison, Difference, StackFrame, StackRow } from '../core/analysis/profile/types';
import type { Profiled, ProfileReport, ProfileSettings } from '../node/profile';
import type { Printed } from './context';
import { formatTable, type Cell } from './table';

const SHOWN_NAME_CHARACTERS = 72;
const SHOWN_FRAMES = 24;
const SHOWN_UART_CHARACTERS = 4000;

const ENDINGS: Readonly<Record<ProfileReport['stop'], string>> = {
  halted: 'Halted',
  returned: 'Returned',
  'cycle-limit': 'Reached the limit (--max-cycles raises it)',
  fault: 'Faulted',
};

function shown(name: string): string {
  const long = name.length > SHOWN_NAME_CHARACTERS;
  return printable(long ? `${name.slice(0, SHOWN_NAME_CHARACTERS - 1)}…` : name);
}

function topRows(header: readonly string[], rows: readonly Cell[][], top: number): string {
  const rest =
    rows.length > top ? `… and ${formatCount(rows.length - top)} more (--top shows them)\n` : '';
  return formatTable(header, rows.slice(0, top)) + rest;
}

function ramText(report: ProfileReport): string {
  const { ramBytes, stackBytes, heapBytes, otherRamBytes, staticRamBytes, stacks = [] } = report;
  if (!report.staticRamKnown && ramBytes === stackBytes) {
    return `${plural(stackBytes, 'byte')} of stack (static data is unknown in this HEX file)`;
  }
  const several = stacks.length > 1;
  const ownRoom = stacks.filter(({ within }) => within === 'free').map((it) => it.stackBytes);
  const stack = several ? sum(ownRoom) : stackBytes;
  const twice = stack + heapBytes + staticRamBytes + otherRamBytes - ramBytes;
  const parts = [
    `${formatCount(stack)} of stack${several ? ' in free SRAM' : ''}`,
    heapBytes > 0 && `${formatCount(heapBytes)} of heap`,
    report.staticRamKnown && `${formatCount(staticRamBytes)} static`,
    otherRamBytes > 0 && `${formatCount(otherRamBytes)} written elsewhere`,
    twice > 0 && `less ${formatCount(twice)} that they share`,
  ];
  const unknown = report.staticRamKnown ? '' : '; static data is unknown in this HEX file';
  return `${plural(ramBytes, 'byte')} (${parts.filter(Boolean).join(', ')}${unknown})`;
}

function stackTable(stacks: readonly StackRow[]): string {
  const rows = stacks.map((it) => [
    shown(it.name),
    it.stackBytes,
    it.roomBytes ?? '',
    formatAddress(it.top),
    shown(describeHome(it.within, it.variable)),
  ]);
  return formatTable(['Stack of', 'Most bytes', 'Room', 'Top', 'Lies in'], rows);
}

function summary(report: ProfileReport, clockMHz: number): string {
  const { cycles, work, matchesHost, returned, returnedType } = report;
  const called = report.functions.find(({ symbol }) => symbol === report.function)?.name;
  const start =
    report.function === undefined ? 'from reset' : `calling ${shown(called ?? report.function)}`;
  const lines = [
    `${printable(report.image)} on the ${chipNamed(report.mcu).label}, ${start}`,
    `${ENDINGS[report.stop]} after ${plural(cycles, 'cycle')}, ${formatChipTime(cycles, clockMHz)} at ${clockMHz} MHz.`,
    `RAM: ${ramText(report)}. Flash: ${plural(report.flashBytes, 'byte')}.`,
  ];
  if (returned !== undefined) {
    const type = returnedType ?? 'read as an int, since the file gives no prototype';
    lines.push(`It returned ${printable(`${returned} (${type})`)}.`);
  }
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
  { functions, lines, classes, cycles, whyNoLines }: ProfileReport,
  { table, top }: ProfileSettings,
): string {
  const spent = (part: number): Cell[] => [part, `${((100 * part) / (cycles || 1)).toFixed(1)}%`];
  if (table === 'classes') {
    const rows = classes.map((row) => [row.name, ...spent(row.cycles), row.instructions]);
    return topRows(['Class', 'Cycles', 'Share', 'Instructions'], rows, top);
  }
  if (table === 'lines') {
    if (lines.length === 0) return `${printable(whyNoLines ?? 'This run has no source lines.')}\n`;
    const rows = lines.map((row) => [
      formatSourceLine(row),
      shown(row.function),
      ...spent(row.cycles),
    ]);
    return topRows(['Line', 'Function', 'Cycles', 'Share'], rows, top);
  }
  const rows = functions.map((row) => [
    shown(row.name),
    row.calls,
    ...spent(row.selfCycles),
    row.totalCycles,
    row.frameBytes,
    row.codeBytes,
  ]);
  return topRows(
    ['Function', 'Calls', 'Self cycles', 'Share', 'Total cycles', 'Frame bytes', 'Code bytes'],
    rows,
    top,
  );
}

function frameTable(frames: readonly Named<StackFrame>[]): string {
  const rows = frames.map(({ function: name, repeats, bytes, pc, source }) => [
    shown(name) + (repeats > 1 ? ` ×${formatCount(repeats)}` : ''),
    bytes,
    source ?? formatAddress(pc),
  ]);
  if (rows.length > SHOWN_FRAMES) {
    const hidden = frames.slice(SHOWN_FRAMES / 2, -SHOWN_FRAMES / 2);
    const bytes = hidden.reduce((sum, frame) => sum + frame.bytes, 0);
    rows.splice(SHOWN_FRAMES / 2, hidden.length, [
      `… ${formatCount(hidden.length)} more`,
      bytes,
      '',
    ]);
  }
  return formatTable(['Frame', 'Bytes', 'At'], rows);
}

function stackSection({ fault, peak }: ProfileReport): string {
  if (!fault)
    return `The stack is deepest at cycle ${formatCount(peak.cycle)}:\n${frameTable(peak.frames)}`;
  const where = fault.kind === 'stack-overflow' ? 'Noticed in' : 'In';
  const place = `${where} ${shown(fault.function)}${fault.source ? `, at ${printable(fault.source)}` : ''}`;
  return `${printable(fault.message)}\n${place}. The call stack:\n${frameTable(fault.callStack)}`;
}

function uartSection({ uart }: ProfileReport): string {
  const cut = uart.length > SHOWN_UART_CHARACTERS ? ', the end (--json gives all)' : '';
  const lines = uart
    .slice(-SHOWN_UART_CHARACTERS)
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  return `UART${cut}:\n${lines.map((line) => `  ${printable(line.replaceAll('\t', '  '))}\n`).join('')}`;
}

function comparisonSection(
  baseline: NonNullable<Profiled['baseline']>,
  comparison: Comparison,
  knowsStaticData: boolean,
  top: number,
): string {
  const changeWidth =
    formatCount(Math.max(comparison.cycles.before, comparison.cycles.after, 1e5)).length + 1;
  const row = (name: string, { before, after, change }: Difference): Cell[] => [
    name,
    before,
    after,
    `${change > 0 ? '+' : ''}${formatCount(change)}`.padStart(changeWidth),
  ];
  const { heapBytes } = comparison;
  const totals = [
    row('Cycles', comparison.cycles),
    row('Stack bytes', comparison.stackBytes),
    ...(heapBytes && heapBytes.before + heapBytes.after > 0 ? [row('Heap bytes', heapBytes)] : []),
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
  return `Against ${printable(baseline.image)} (${baseline.stop}):\n${formatTable(['Figure', ...columns], totals)}\n${byFunction}`;
}

function budgetSection(
  budgets: readonly BudgetVerdict[],
  { staticRamKnown, stop }: ProfileReport,
): string {
  const holds = {
    'cycle-limit': 'met so far: the run did not finish',
    fault: 'met until the fault',
    halted: 'met',
    returned: 'met',
  }[stop];
  const rows = budgets.map(({ name, limit, used, met }) => {
    const broken =
      used > limit ? `BROKEN by ${formatCount(used - limit)}` : 'BROKEN: the run did not end';
    return [name, used, limit, met ? holds : broken];
  });
  const partial = !staticRamKnown && budgets.some(({ name }) => name === 'ram');
  const note = partial
    ? 'For this HEX file, ram counts only the stack and what was written. Give the ELF.\n'
    : '';
  return formatTable(['Budget', 'Used', 'Limit', 'Verdict'], rows) + note;
}

export function printProfile(
  { report, baseline, image }: Profiled,
  settings: ProfileSettings,
): Printed {
  const { comparison, budgets, eeprom, staticRamKnown, stacks = [] } = report;
  const bothKnow = staticRamKnown && baseline?.staticRamKnown === true;
  const idled = report.function === undefined && image?.id === report.image;
  const sections = [
    summary(report, settings.clock),
    costTable(report, settings),
    report.uart && uartSection(report),
    stacks.length > 1 && stackTable(stacks),
    stackSection(report),
    baseline && comparison && comparisonSection(baseline, comparison, bothKnow, settings.top),
    budgets && budgetSection(budgets, report),
    idled && 'From reset, an image only idles. Give --op to profile an operation.\n',
    eeprom && `${describeKeyStorage(eeprom)}\n`,
    report.callbackCycles && `${describeCallbacks(report.callbackCycles)}\n`,
    report.outsideRam && `${report.outsideRam}\n`,
    image?.constantTime === false && `${LEAKY_IMAGE_NOTE}\n`,
  ];
  return {
    report,
    text: sections.filter(Boolean).join('\n'),
    warnings: report.warnings,
    unfinished: report.stop === 'cycle-limit',
    failed:
      report.stop === 'fault' || report.matchesHost === false || budgets?.some(({ met }) => !met),
  };
}
