/** The exports for reading, before they are set in Markdown, LaTeX or plain text. */
import { formatCount, formatMilliseconds } from '../../../base/format';
import { UNKNOWN } from '../../../program/debug/toolchain';
import { isDesign } from '../../../run/catalogue';
import { schemeNamed } from '../../../schemes/schemes';
import { DEFAULT_SEED } from '../../../run/kem/seed';
import { rowOf, type Row } from '../comparison';
import { formatEnergy } from '../conditions';
import { M4_METHOD, M4_ORIGIN, m4CostOf, m4RowsBeside, NOT_CYCLES, type M4Row } from '../cortex-m4';
import {
  describeTiming,
  differences,
  ownFlags,
  toolchainOf,
  workloadOperations,
  WORKLOAD_LABELS,
  type Design,
  type Workload,
} from '../design';
import { describeEvidence, describeNeeds, describeVerdict } from '../fit';
import { sharedToolchain, type Sweep } from './sweep';

/** A narrow page has a table for each. */
type Topic = 'speed' | 'size' | 'fit';

export interface Column {
  readonly topic: Topic;
  readonly title: string;
  readonly numeric: boolean;
  readonly cells: readonly string[];
}

export interface Report {
  readonly caption: string;
  /** A caption for each. */
  readonly topics: Readonly<Record<Topic, string>>;
  /** Both tables start with the image's name. */
  readonly figures: readonly Column[];
  readonly verdicts: readonly Column[];
  /** A table of its own, so that instructions never stand in a column of cycles. */
  readonly cortexM4?: { readonly caption: string; readonly columns: readonly Column[] };
  readonly notes: readonly string[];
  /** What is needed to build the same bytes again: names, each with pieces of code. */
  readonly recipe: readonly { readonly name: string; readonly code: readonly string[] }[];
}

const MISSING = '-';

export function rowsOf(columns: readonly Column[]): string[][] {
  return columns[0].cells.map((_, row) => columns.map(({ cells }) => cells[row]));
}

function nameOf({ image, yours }: Design): string {
  return yours ? `${image.label} (yours)` : image.id;
}

function recipeOf(sweep: Sweep): Report['recipe'] {
  const { compiler, flags } = sharedToolchain(sweep);
  const shared = compiler !== undefined && flags !== undefined ? [compiler, flags] : undefined;
  const steps = sweep.designs.map((design) => {
    const { image, yours, sha256 } = design;
    const own = toolchainOf(image, sweep.toolchain);
    const labelled = (what: string, value: string): string =>
      value === UNKNOWN ? `${what} ${UNKNOWN}` : value;
    const toolchain = [labelled('compiler', own.compiler), labelled('flags', own.flags)];
    const code = [...(shared ? [] : toolchain), ...(yours ? [] : [ownFlags(image)])];
    return { name: nameOf(design), code: [...code, `SHA-256 ${sha256}`] };
  });
  return shared ? [{ name: 'Compiler and flags', code: shared }, ...steps] : steps;
}

function notesOn({ design, outcome }: Row): string[] {
  const { range, fit } = outcome ?? {};
  const { image, yours, warnings = [] } = design;
  const changes = differences(design);
  return [
    yours && isDesign(image) && `${image.about} Timing: ${describeTiming(yours)}.`,
    yours &&
      !isDesign(image) &&
      image.scheme !== UNKNOWN &&
      `${schemeNamed(image.scheme).label}, by its answers; ${describeTiming(yours)}.`,
    ...design.problems,
    changes.length > 0 && `Differs from the record: ${changes.join('; ')}.`,
    !yours && image.constantTime === false && 'Not constant time.',
    ...warnings.map(({ message }) => message),
    range &&
      `From ${formatCount(range.min)} to ${formatCount(range.max)} cycles, ${yours ? 'measured' : 'as recorded'} over ${range.seeds} seeds.`,
    fit?.outside.join(' '),
    fit?.eepromWriteMs &&
      `Storing a public key in EEPROM takes ${formatMilliseconds(fit.eepromWriteMs)} more.`,
  ].flatMap((note) => (note ? `${nameOf(design)}: ${note}` : []));
}

function m4Table(rows: readonly M4Row[], workload: Workload): Report['cortexM4'] {
  if (rows.length === 0) return undefined;
  const figure = (title: string, of: (row: M4Row) => number | undefined): Column => ({
    topic: 'speed',
    title,
    numeric: true,
    cells: rows.map(of).map((value) => (value === undefined ? MISSING : formatCount(value))),
  });
  return {
    caption: `${WORKLOAD_LABELS[workload]} on a Cortex-M4, ${M4_ORIGIN}: instructions, not cycles, and stack in bytes.`,
    columns: [
      { topic: 'speed', title: 'Cortex-M4', numeric: false, cells: rows.map(({ label }) => label) },
      ...workloadOperations(workload).map((op) =>
        figure(`${op} instr.`, (row) => m4CostOf(row, op)?.instructions),
      ),
      figure('Stack', (row) => m4CostOf(row, workload)?.stackBytes),
    ],
  };
}

function m4Recipe(rows: readonly M4Row[]): Report['recipe'] {
  return [...new Set(rows.map(({ image }) => image))].map(({ id, compiler, flags, sha256 }) => ({
    name: id,
    code: [compiler, flags, `SHA-256 ${sha256}`],
  }));
}

export function reportOf(sweep: Sweep): Report {
  const { designs, workload, conditions } = sweep;
  const rows = designs.map((design) => rowOf(design, workload, conditions));
  const m4 = m4RowsBeside(designs, sweep.cortexM4).filter((row) => m4CostOf(row, workload));
  const column =
    (numeric: boolean) =>
    (topic: Topic, title: string, cell: (row: Row) => string | number | undefined): Column => ({
      topic,
      title,
      numeric,
      cells: rows
        .map((row) => cell(row) ?? MISSING)
        .map((value) => (typeof value === 'number' ? formatCount(value) : value)),
    });
  const [words, figure] = [column(false), column(true)];
  const id = words('speed', 'Image', ({ design }) => nameOf(design));
  // A table is often copied without the notes under it.
  const storing = figure('speed', '+ EEPROM', ({ outcome }) =>
    outcome?.fit.eepromWriteMs ? formatMilliseconds(outcome.fit.eepromWriteMs) : undefined,
  );
  const { clockMHz, milliamps, volts } = conditions;
  const work = WORKLOAD_LABELS[workload];
  const speed = `${work}: cycles, time at ${clockMHz} MHz, energy at ${milliamps} mA and ${volts} V`;
  return {
    caption: `${speed}, and sizes in bytes.`,
    topics: { speed: `${speed}.`, size: `${work}: sizes in bytes.`, fit: 'What fits.' },
    figures: [
      id,
      ...workloadOperations(workload).map((op) =>
        figure('speed', op, ({ design }) => design.costs[op]?.cycles),
      ),
      figure('speed', 'Time', ({ outcome }) => outcome && formatMilliseconds(outcome.milliseconds)),
      ...(storing.cells.some((cell) => cell !== MISSING) ? [storing] : []),
      figure('speed', 'Energy', ({ outcome }) => outcome && formatEnergy(outcome.millijoules)),
      figure('size', 'RAM', ({ outcome }) => outcome?.ramBytes),
      figure('size', 'Flash', ({ design }) => design.flashBytes),
      figure('size', 'On air', ({ outcome }) => outcome?.airBytes),
      words('size', 'Figures', ({ design }) =>
        design.problems.length > 0 ? 'FAILED' : design.origin,
      ),
    ],
    verdicts: [
      id,
      words('size', 'Security', ({ security }) => security),
      words(
        'fit',
        'Verdict',
        ({ design, outcome }) => outcome && describeVerdict(design, outcome.fit),
      ),
      words('fit', 'Evidence', ({ outcome }) => outcome && describeEvidence(outcome.fit)),
    ],
    cortexM4: m4Table(m4, workload),
    notes: [
      `Inputs come from the seed ${DEFAULT_SEED}. RAM is the deepest stack plus static data and any heap.`,
      describeNeeds(conditions),
      ...rows.flatMap(notesOn),
      ...(m4.length > 0 ? [`Cortex-M4: ${NOT_CYCLES}`, M4_METHOD] : []),
    ],
    recipe: [...recipeOf(sweep), ...m4Recipe(m4)],
  };
}
