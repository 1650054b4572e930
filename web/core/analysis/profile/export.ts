import { pick } from '../../base/collections';
import { toJson, type FileFormat } from '../../base/table';
import { formatCsv, type CsvCell } from '../../base/csv';
import { printable } from '../../base/errors';
import type { Warning } from '../../base/warning';
import { callbackCyclesOf } from '../../run/kem/callbacks';
import { isStaticRamKnown, ramBytesOf } from './memory';
import { toSpeedscope, weightedPaths } from './speedscope';
import type { Comparison, LineRow, Profile, ProfileFault, RunFigure, StackFrame } from './types';

export const TABLES = ['functions', 'lines', 'classes'] as const;
export type TableName = (typeof TABLES)[number];

/** A row with its function's name in place of the index. */
export type Named<Row> = Omit<Row, 'fn'> & { readonly function: string };

type Outcome = 'stop' | 'returned' | 'returnedType' | 'uart' | 'registers' | 'sreg' | 'work';

/** What `threebears profile --json` prints: the figures and tables, with names for indices. */
export interface ProfileSummary extends Pick<
  Profile,
  'mcu' | 'function' | 'functions' | 'classes' | 'stacks' | 'whyNoLines' | RunFigure | Outcome
> {
  readonly image: string;
  readonly fault?: Omit<ProfileFault, 'callStack'> & {
    readonly callStack: readonly Named<StackFrame>[];
  };
  /** False for a HEX file whose start-up does not show its static data. */
  readonly staticRamKnown: boolean;
  /** Those of the cycles that were spent in a streaming image's callbacks. */
  readonly callbackCycles?: number;
  readonly heapBytes: number;
  readonly otherRamBytes: number;
  readonly ramBytes: number;
  readonly peak: { readonly cycle: number; readonly frames: readonly Named<StackFrame>[] };
  readonly lines: readonly Named<LineRow>[];
  readonly warnings: readonly Warning[];
}

export function profileSummary(profile: Profile): ProfileSummary {
  const { functions, fault, peak } = profile;
  const named = <Row extends Pick<StackFrame, 'fn'>>({ fn, ...rest }: Row): Named<Row> => ({
    function: functions[fn].name,
    ...rest,
  });
  return {
    image: profile.name,
    ...pick(profile, 'mcu', 'function', 'stop', 'returned', 'returnedType'),
    fault: fault && { ...fault, callStack: fault.callStack.map(named) },
    ...pick(profile, 'cycles', 'stackBytes', 'staticRamBytes'),
    staticRamKnown: isStaticRamKnown(profile),
    callbackCycles: callbackCyclesOf(functions),
    heapBytes: profile.heapBytes ?? 0,
    otherRamBytes: profile.otherRamBytes ?? 0,
    ramBytes: ramBytesOf(profile),
    ...pick(profile, 'stacks', 'flashBytes', 'uart', 'registers', 'sreg', 'work'),
    peak: { cycle: peak.cycle, frames: peak.frames.map(named) },
    functions,
    classes: profile.classes,
    lines: profile.lines.map(named),
    whyNoLines: profile.whyNoLines,
    warnings: profile.warnings ?? [],
  };
}

/** One line for each call path, as flamegraph.pl reads it. */
export function toFolded(profile: Profile): string {
  const names = profile.functions.map(({ name }) => printable(name).replaceAll(';', ':'));
  return weightedPaths(profile)
    .map(({ path, cycles }) => `${path.map((fn) => names[fn]).join(';')} ${cycles}\n`)
    .join('');
}

const CSV_COLUMNS = {
  functions: ['name', 'calls', 'selfCycles', 'totalCycles', 'frameBytes', 'codeBytes', 'source'],
  lines: ['file', 'line', 'function', 'cycles', 'instructions'],
  classes: ['name', 'cycles', 'instructions'],
} as const satisfies { [Table in TableName]: (keyof ProfileSummary[Table][number])[] };

export function toCsv(profile: Profile, table: TableName = 'functions'): string {
  const columns = CSV_COLUMNS[table];
  const rows: readonly Partial<Record<(typeof columns)[number], CsvCell>>[] =
    profileSummary(profile)[table];
  const cell = (value: CsvCell): CsvCell => (typeof value === 'string' ? printable(value) : value);
  return formatCsv(
    columns,
    rows.map((row) => columns.map((column) => cell(row[column]))),
  );
}

export function comparisonCsv({ functions }: Comparison): string {
  const figures = ['selfCycles', 'totalCycles', 'calls', 'frameBytes', 'codeBytes'] as const;
  return formatCsv(
    ['name', ...figures.flatMap((name) => [`${name}Before`, `${name}After`, `${name}Change`])],
    functions.map((row) => [
      printable(row.name),
      ...figures.flatMap((name) => [row[name].before, row[name].after, row[name].change]),
    ]),
  );
}

export type ProfileExport = FileFormat<Profile> & { readonly id: string };

export const EXPORTS: readonly ProfileExport[] = [
  {
    id: 'speedscope',
    label: 'speedscope',
    extension: 'speedscope.json',
    mediaType: 'application/json',
    write: (profile) => toJson(toSpeedscope(profile), 0),
  },
  {
    id: 'folded',
    label: 'Folded stacks',
    extension: 'folded',
    mediaType: 'text/plain',
    write: toFolded,
  },
  ...TABLES.map((table) => ({
    id: `csv-${table}`,
    label: `CSV of ${table}`,
    extension: `${table}.csv`,
    mediaType: 'text/csv',
    write: (profile: Profile) => toCsv(profile, table),
  })),
  {
    id: 'json',
    label: 'JSON',
    extension: 'json',
    mediaType: 'application/json',
    write: (profile) => toJson(profileSummary(profile)),
  },
];
