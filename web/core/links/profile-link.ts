/** A profiled run, a second one to compare it with, and how they are being looked at. */
import { chipNamed } from '../avr/chips';
import { imageNamed, operationsOf, type ImageEntry } from '../catalogue';
import { InputError, quoted } from '../errors';
import type { Breakpoints } from '../history/breakpoints';
import type { OperationName } from '../kem/operations';
import { DEFAULT_SEED, requireSeed } from '../kem/seed';
import { parseArguments, splitArguments } from '../run/arguments';
import { clockValue, DEFAULT_IMAGE, readClock } from './experiment';
import { formatLink, LinkReader } from './link';
import { parseChoice, parseNumber } from '../parse';
import { breakpointValues, readBreakpoints } from './step-link';

export const PROFILE_TABS = ['functions', 'lines', 'classes', 'compare'] as const;
export type ProfileTab = (typeof PROFILE_TABS)[number];

export const FLAME_ORDERS = ['time', 'merged'] as const;
export type FlameOrder = (typeof FLAME_ORDERS)[number];

/** The default is a few seconds of simulation, since most programs from reset never end. */
export const CYCLE_LIMIT = { min: 1, max: 1e12, default: 50_000_000 } as const;

/** A link cannot hold a file, so it names one. `sum` tells two builds of one name apart. */
export type Origin =
  | { readonly kind: 'image' | 'example'; readonly name: string }
  | { readonly kind: 'file'; readonly name: string; readonly sum: string };

/** What is run. A change to any of it needs a new run. */
export interface Subject {
  readonly origin: Origin;
  readonly seed: string;
  /** For an image. */
  readonly op?: OperationName;
  /** For a file that does not name its chip. */
  readonly mcu?: string;
  /** With neither this nor `op`, it runs from reset. */
  readonly functionName?: string;
  /** As `parseArguments` reads them. */
  readonly args?: string;
}

export interface CycleRange {
  readonly from: number;
  readonly to: number;
}

export interface ProfileState {
  readonly subject: Subject;
  /** What it is compared with. */
  readonly baseline: Subject | undefined;
  readonly limit: number;
  readonly tab: ProfileTab;
  readonly flame: FlameOrder;
  readonly zoom: CycleRange | undefined;
  /** The cycle that the machine drawer shows. Undefined while it is closed. */
  readonly cursor: number | undefined;
  readonly breakpoints: Breakpoints;
  readonly clockMHz: number;
}

const BASELINE_PREFIX = 'vs-';

export function parseLimit(text: string): number {
  return parseNumber(text.replace(/[\s,_']/g, ''), CYCLE_LIMIT.min, CYCLE_LIMIT.max);
}

function parseRange(text: string): CycleRange {
  const [from, to, ...rest] = text.split('-').map((end) => parseNumber(end, 0, CYCLE_LIMIT.max));
  if (rest.length === 0 && from < to) return { from, to };
  throw new InputError(`${quoted(text)} is not a range of cycles, such as 1000-2000.`);
}

/** `unnamed` stands in when the link names no program. */
function readSubject(
  link: LinkReader,
  prefix: string,
  images: readonly ImageEntry[],
  unnamed: Origin | undefined,
): Subject | undefined {
  const read = <T>(name: string, parse: (text: string) => T): T | undefined =>
    link.read<T | undefined>(prefix + name, undefined, parse);
  const origin =
    read<Origin>('file', (name) => ({ kind: 'file', name, sum: read('sum', String) ?? '' })) ??
    read<Origin>('example', (name) => ({ kind: 'example', name })) ??
    read<Origin>('image', (id) => ({ kind: 'image', name: imageNamed(images, id).id })) ??
    unnamed;
  if (!origin) return undefined;
  const seed = read('seed', requireSeed) ?? DEFAULT_SEED;
  if (origin.kind === 'image') {
    const offered = operationsOf(imageNamed(images, origin.name));
    return { origin, seed, op: read('op', (text) => parseChoice(text, offered)) ?? offered[0] };
  }
  return {
    origin,
    seed,
    mcu: read('mcu', (name) => chipNamed(name).name),
    functionName: read('function', String) || undefined,
    args: read('args', (text) => parseArguments(splitArguments(text), seed) && text) || undefined,
  };
}

export { operationsOf };

export function readProfileLink(
  values: URLSearchParams,
  images: readonly ImageEntry[],
): { state: ProfileState; problems: readonly string[] } {
  const link = new LinkReader(values);
  const origin: Origin = { kind: 'image', name: DEFAULT_IMAGE };
  const state: ProfileState = {
    subject: readSubject(link, '', images, origin) ?? { origin, seed: DEFAULT_SEED },
    baseline: readSubject(link, BASELINE_PREFIX, images, undefined),
    limit: link.read<number>('limit', CYCLE_LIMIT.default, parseLimit),
    tab: link.read('tab', 'functions', (text) => parseChoice(text, PROFILE_TABS)),
    flame: link.read('flame', 'time', (text) => parseChoice(text, FLAME_ORDERS)),
    zoom: link.read<CycleRange | undefined>('zoom', undefined, parseRange),
    cursor: link.read<number | undefined>('cycle', undefined, (text) =>
      parseNumber(text, 0, CYCLE_LIMIT.max),
    ),
    breakpoints: readBreakpoints(link),
    clockMHz: readClock(link),
  };
  return { state, problems: link.problems };
}

function subjectValues(subject: Subject, prefix: string): Record<string, string | undefined> {
  const { origin, seed, op, mcu, functionName, args } = subject;
  const values = {
    [origin.kind]: origin.name,
    sum: origin.kind === 'file' ? origin.sum : undefined,
    op,
    mcu,
    function: functionName,
    args,
    seed: seed === DEFAULT_SEED ? undefined : seed,
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [prefix + name, value]));
}

export function profileLink(state: ProfileState): string {
  const { subject, baseline, limit, tab, flame, zoom, cursor } = state;
  return formatLink('profile', {
    ...subjectValues(subject, ''),
    ...(baseline && subjectValues(baseline, BASELINE_PREFIX)),
    limit: limit === CYCLE_LIMIT.default ? undefined : String(limit),
    tab: tab === 'functions' ? undefined : tab,
    flame: flame === 'time' ? undefined : flame,
    zoom: zoom && `${zoom.from}-${zoom.to}`,
    cycle: cursor?.toString(),
    ...breakpointValues(state.breakpoints),
    clock: clockValue(state.clockMHz),
  });
}
