/** The exports for programs: JSON and CSV. docs/using/trade-offs.md lists their fields. */
import { pick } from '../../../base/collections';
import { printable } from '../../../base/errors';
import { mergeWarnings, type Warning } from '../../../base/warning';
import { isDesign, type Toolchain } from '../../../run/catalogue';
import { formatCsv, type CsvCell } from '../../../base/csv';
import { KEM_OPERATIONS } from '../../../run/kem/operations';
import { DEFAULT_SEED } from '../../../run/kem/seed';
import type { ImageEntry } from '../../../run/manifest';
import { outcomeOf, type DesignOutcome } from '../comparison';
import { QUANTITY_KEYS, type Conditions } from '../conditions';
import { M4_ORIGIN, m4CostOf, m4RowsBeside, type M4Cost, type M4Row } from '../cortex-m4';
import {
  differences,
  ownFlags,
  securityOf,
  toolchainOf,
  WORKLOADS,
  type Design,
  type Timing,
  type Workload,
} from '../design';
import { describeVerdict } from '../fit';
import { sharedToolchain, type Sweep } from './sweep';

const SWEEP_FORMAT = 'threebears-sweep';
const SWEEP_VERSION = 1;
/** In place of a compiler or flags that the rows do not share. */
const MIXED = 'mixed';

/** Drops the noise of floating point. */
function rounded(value: number): number {
  return Number(value.toPrecision(9));
}

function outcomesOf(design: Design, { conditions }: Sweep): [Workload, DesignOutcome][] {
  return WORKLOADS.flatMap((workload): [Workload, DesignOutcome][] => {
    const outcome = outcomeOf(design, workload, conditions);
    return outcome ? [[workload, outcome]] : [];
  });
}

/** What a report repeats from the manifest. */
const BUILD_FIELDS = ['mcu', 'mac', 'karatsubaDepth', 'keccak', 'noise', 'publicKey'] as const;

interface ImageFields
  extends
    Toolchain,
    Pick<ImageEntry, 'label' | 'scheme' | (typeof BUILD_FIELDS)[number]>,
    Pick<Design, 'origin' | 'flashBytes' | 'staticRamBytes' | 'sha256'> {
  readonly image: string;
  readonly security: string;
  readonly constantTime: boolean;
}

interface OwnerFields {
  /** Whether it is the user's file. Only then are the others given. */
  readonly yours: boolean;
  readonly namespace?: string;
  readonly constantTimeCheck?: Timing;
  readonly ignoredFindings?: number;
}

interface OutcomeFields {
  readonly op: Workload;
  readonly cycles: number;
  /** These three are given where time depends on public data. */
  readonly minCycles?: number;
  readonly maxCycles?: number;
  readonly seeds?: number;
  readonly stackBytes: number;
  readonly ramBytes: number;
  readonly ramWithBuffersBytes: number;
  readonly airBytes: number;
  readonly milliseconds: number;
  readonly millijoules: number;
  readonly eepromWriteMs: number;
  readonly chip: string;
  readonly fits: boolean;
  readonly evidence: 'run' | 'computed';
  readonly verdict: string;
}

interface SweptOutcome extends OutcomeFields {
  /** These two are given for an image whose messages pass through callbacks. */
  readonly callbackCycles?: number;
  readonly outsideRam?: string;
  readonly heapBytes: number;
  readonly overflows: readonly { resource: string; needed: number; available: number }[];
}

interface SweptImage extends ImageFields, OwnerFields {
  readonly operations: readonly SweptOutcome[];
  /** Missing if one of its operations failed. */
  readonly exchange?: SweptOutcome;
  readonly problems: readonly string[];
  readonly warnings: readonly Warning[];
  /** How the figures depart from those that the build recorded. */
  readonly differences: readonly string[];
  /** For a design from the Workbench: its files that are not as shipped. */
  readonly editedFiles?: readonly string[];
}

interface SweptM4 extends Toolchain, Pick<M4Row, 'label' | 'scheme'> {
  readonly image: string;
  readonly origin: typeof M4_ORIGIN;
  readonly sha256: string;
  readonly operations: readonly (M4Cost & { readonly op: Workload })[];
  readonly exchange?: M4Cost & { readonly op: Workload };
}

export interface SweepReport extends Toolchain {
  readonly format: string;
  readonly version: number;
  readonly seed: string;
  readonly conditions: Omit<Conditions, 'chip'> & { readonly chip?: string };
  readonly images: readonly SweptImage[];
  readonly cortexM4: readonly SweptM4[];
  /** Those of all the images. */
  readonly warnings: readonly Warning[];
}

function imageFields(design: Design, { toolchain }: Sweep): ImageFields {
  const { image, yours } = design;
  const { compiler, flags } = toolchainOf(image, toolchain);
  return {
    image: image.id,
    label: image.label,
    scheme: image.scheme,
    security: securityOf(image.scheme),
    ...pick(image, ...BUILD_FIELDS),
    constantTime: image.constantTime !== false,
    ...pick(design, 'origin', 'flashBytes', 'staticRamBytes'),
    compiler,
    flags: yours ? flags : `${flags} ${ownFlags(image)}`,
    sha256: design.sha256,
  };
}

function ownerFields({ yours }: Design): OwnerFields {
  return {
    yours: yours !== undefined,
    namespace: yours?.namespace,
    constantTimeCheck: yours?.timing,
    ignoredFindings: yours?.ignored,
  };
}

function portFields(outcome?: DesignOutcome): Pick<SweptOutcome, 'callbackCycles' | 'outsideRam'> {
  return { callbackCycles: outcome?.callbackCycles, outsideRam: outcome?.fit.outside.at(0) };
}

function editedFilesOf({ image }: Design): readonly string[] | undefined {
  return isDesign(image) ? image.design.edited : undefined;
}

/** Without an outcome, a row of CSV has the same columns, but empty. */
function outcomeFields(design: Design, op: Workload, outcome: DesignOutcome): OutcomeFields;
function outcomeFields(
  design: Design,
  op: Workload,
  outcome?: DesignOutcome,
): Partial<OutcomeFields>;
function outcomeFields(
  design: Design,
  op: Workload,
  outcome?: DesignOutcome,
): Partial<OutcomeFields> {
  return {
    op,
    cycles: outcome?.cycles,
    minCycles: outcome?.range?.min,
    maxCycles: outcome?.range?.max,
    seeds: outcome?.range?.seeds,
    stackBytes: outcome?.stackBytes,
    ramBytes: outcome?.ramBytes,
    ramWithBuffersBytes: outcome?.ramWithBuffersBytes,
    airBytes: outcome?.airBytes,
    milliseconds: outcome && rounded(outcome.milliseconds),
    millijoules: outcome && rounded(outcome.millijoules),
    eepromWriteMs: outcome && rounded(outcome.fit.eepromWriteMs),
    chip: outcome?.fit.chip.name,
    fits: outcome?.fit.fits,
    evidence: outcome?.fit.evidence,
    verdict: outcome && describeVerdict(design, outcome.fit),
  };
}

function sweptM4(row: M4Row): SweptM4 {
  const { image, costs } = row;
  const exchange = m4CostOf(row, 'exchange');
  return {
    image: image.id,
    ...pick(row, 'label', 'scheme'),
    origin: M4_ORIGIN,
    ...pick(image, 'compiler', 'flags', 'sha256'),
    operations: KEM_OPERATIONS.map((op) => ({ op, ...costs[op] })),
    exchange: exchange && { op: 'exchange', ...exchange },
  };
}

/** Columns, since a script would take further rows for AVR images. */
function m4Columns(design: Design, op: Workload, { cortexM4 }: Sweep): Record<string, CsvCell> {
  const row = m4RowsBeside([design], cortexM4).at(0);
  const cost = row && m4CostOf(row, op);
  const image = cost && row.image;
  return {
    m4Image: image?.id,
    m4Origin: image && M4_ORIGIN,
    m4Instructions: cost?.instructions,
    m4StackBytes: cost?.stackBytes,
    m4Compiler: image?.compiler,
    m4Flags: image?.flags,
    m4Sha256: image?.sha256,
  };
}

export function sweepReport(sweep: Sweep): SweepReport {
  const { chip, ...conditions } = sweep.conditions;
  const images = sweep.designs.map((design) => {
    const results = outcomesOf(design, sweep).map(([op, outcome]) => ({
      ...outcomeFields(design, op, outcome),
      heapBytes: outcome.heapBytes,
      ...portFields(outcome),
      overflows: outcome.fit.overflows.map(({ resource, needed, available }) => ({
        resource,
        needed: rounded(needed),
        available,
      })),
    }));
    return {
      ...imageFields(design, sweep),
      ...ownerFields(design),
      operations: results.filter(({ op }) => op !== 'exchange'),
      exchange: results.find(({ op }) => op === 'exchange'),
      problems: design.problems,
      warnings: design.warnings ?? [],
      differences: differences(design),
      editedFiles: editedFilesOf(design),
    };
  });
  const { compiler = MIXED, flags = MIXED } = sharedToolchain(sweep);
  const header = { format: SWEEP_FORMAT, version: SWEEP_VERSION, compiler, flags };
  const json = { ...header, seed: DEFAULT_SEED, conditions: { chip: chip?.name, ...conditions } };
  const cortexM4 = m4RowsBeside(sweep.designs, sweep.cortexM4).map(sweptM4);
  const warnings = mergeWarnings(...images.map((image) => image.warnings));
  return { ...json, images, cortexM4, warnings };
}

/** A row for each image and operation, complete in itself. */
export function toCsv(sweep: Sweep): string {
  const conditions = pick(sweep.conditions, ...QUANTITY_KEYS);
  const records = sweep.designs.flatMap((design) => {
    const outcomes = outcomesOf(design, sweep);
    // An image that failed in everything still gets a row, to say so.
    const rows = outcomes.length > 0 ? outcomes : [['exchange', undefined] as const];
    const { image, ...described } = imageFields(design, sweep);
    return rows.map(([op, outcome]) => ({
      image,
      ...outcomeFields(design, op, outcome),
      ...described,
      ...conditions,
      seed: DEFAULT_SEED,
      problems: design.problems.join(' '),
      heapBytes: outcome?.heapBytes,
      ...ownerFields(design),
      warnings: design.warnings?.map(({ message }) => message).join(' '),
      editedFiles: editedFilesOf(design)?.join(' '),
      ...portFields(outcome),
      ...m4Columns(design, op, sweep),
    }));
  });
  const cell = (value: CsvCell | boolean): CsvCell =>
    typeof value === 'boolean' || typeof value === 'string' ? printable(String(value)) : value;
  return formatCsv(
    Object.keys(records.at(0) ?? {}),
    records.map((record) => Object.values(record).map(cell)),
  );
}
