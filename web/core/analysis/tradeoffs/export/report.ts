/** The exports for reading, before they are set in Markdown, LaTeX or plain text. */
import { formatCount, formatMilliseconds } from '../../../base/format';
import { DEFAULT_SEED } from '../../../run/kem/seed';
import { rowOf, type Row } from '../comparison';
import { formatEnergy, type Conditions } from '../conditions';
import { differences, workloadOperations, WORKLOAD_LABELS } from '../design';
import { describeEvidence, describeFit } from '../fit';
import { ownFlags, type Sweep } from './sweep';

export interface Column {
  readonly title: string;
  readonly numeric: boolean;
  readonly cells: readonly string[];
}

export interface Report {
  readonly caption: string;
  /** Both tables start with the image's id. */
  readonly figures: readonly Column[];
  readonly verdicts: readonly Column[];
  readonly notes: readonly string[];
  /** What is needed to build the same bytes again: names, each with pieces of code. */
  readonly recipe: readonly { readonly name: string; readonly code: readonly string[] }[];
}

const MISSING = '-';

export function rowsOf(columns: readonly Column[]): string[][] {
  return columns[0].cells.map((_, row) => columns.map(({ cells }) => cells[row]));
}

function describeNeeds(conditions: Conditions): string {
  const { appRamBytes, appFlashBytes, appEepromBytes, timeLimitMs } = conditions;
  const [ram, flash, eeprom] = [appRamBytes, appFlashBytes, appEepromBytes].map(formatCount);
  const time = timeLimitMs === undefined ? '' : `, and allows ${formatMilliseconds(timeLimitMs)}`;
  return `A verdict adds the caller's buffers and an application with ${ram} B of RAM, ${flash} B of flash and ${eeprom} B of EEPROM${time}.`;
}

function notesOn({ design, outcome }: Row): string[] {
  const { range, fit } = outcome ?? {};
  const changes = differences(design);
  return [
    ...design.problems,
    changes.length > 0 && `Differs from the record: ${changes.join('; ')}.`,
    design.image.constantTime === false && 'Not constant time.',
    range &&
      `From ${formatCount(range.min)} to ${formatCount(range.max)} cycles, as recorded over ${range.seeds} seeds.`,
    fit?.eepromWriteMs &&
      `Storing a public key in EEPROM takes ${formatMilliseconds(fit.eepromWriteMs)} more.`,
  ].flatMap((note) => (note ? `${design.image.id}: ${note}` : []));
}

export function reportOf({ toolchain, designs, workload, conditions }: Sweep): Report {
  const rows = designs.map((design) => rowOf(design, workload, conditions));
  const column =
    (numeric: boolean) =>
    (title: string, cell: (row: Row) => string | number | undefined): Column => ({
      title,
      numeric,
      cells: rows
        .map((row) => cell(row) ?? MISSING)
        .map((value) => (typeof value === 'number' ? formatCount(value) : value)),
    });
  const [words, figure] = [column(false), column(true)];
  const id = words('Image', ({ design }) => design.image.id);
  const { clockMHz, milliamps, volts } = conditions;
  return {
    caption: `${WORKLOAD_LABELS[workload]}: cycles, time at ${clockMHz} MHz, energy at ${milliamps} mA and ${volts} V, and sizes in bytes.`,
    figures: [
      id,
      ...workloadOperations(workload).map((op) =>
        figure(op, ({ design }) => design.costs[op]?.cycles),
      ),
      figure('Time', ({ outcome }) => outcome && formatMilliseconds(outcome.milliseconds)),
      figure('Energy', ({ outcome }) => outcome && formatEnergy(outcome.millijoules)),
      figure('RAM', ({ outcome }) => outcome?.ramBytes),
      figure('Flash', ({ design }) => design.flashBytes),
      figure('On air', ({ outcome }) => outcome?.airBytes),
      words('Figures', ({ design }) => (design.problems.length > 0 ? 'FAILED' : design.origin)),
    ],
    verdicts: [
      id,
      words('Security', ({ security }) => security),
      words('Verdict', ({ outcome }) => outcome && describeFit(outcome.fit)),
      words('Evidence', ({ outcome }) => outcome && describeEvidence(outcome.fit)),
    ],
    notes: [
      `Inputs come from the seed ${DEFAULT_SEED}. RAM is the deepest stack plus static data.`,
      describeNeeds(conditions),
      ...rows.flatMap(notesOn),
    ],
    recipe: [
      { name: 'Compiler and flags', code: [toolchain.compiler, toolchain.flags] },
      ...designs.map(({ image, sha256 }) => ({
        name: image.id,
        code: [ownFlags(image), `SHA-256 ${sha256}`],
      })),
    ],
  };
}
