/** The worker's half of a view: what it needs of a run, and what it makes of one. */
import { findAddress } from '../../program/program';
import { isDesign } from '../catalogue';
import { isWholeOperation, type RecordedRun, type Recording } from '../history/recording';
import type { ToyWalk } from './toy-walk';
import type { Extent, Guide, ViewData } from './walk';
import { entryFits, type ViewEntry } from './view-entry';

export interface ToyInputs {
  readonly operands: Readonly<Record<'r' | 'a' | 'b', bigint>>;
  readonly misprint: boolean;
}

export interface Painter<Data extends ViewData = ViewData> {
  readonly entry: ViewEntry;
  /** The probes and the functions that it reads. A program must have them all. */
  readonly probes?: readonly string[] | ((run: RecordedRun) => readonly string[]);
  readonly symbols?: readonly string[];
  /** Whatever else it assumes. It is asked only about a run that has the above. */
  readonly understands?: (run: RecordedRun) => boolean;
  /** When what it shows is running, ends included. Without it, that is the whole run. */
  readonly episodes?: (run: RecordedRun) => readonly Extent[];
  /** Whether Auto prefers it to the others, as its episodes lie inside theirs. */
  readonly innermost?: boolean;
  /** Whether Auto passes it over. */
  readonly onlyIfChosen?: boolean;
  /** Whether, in an episode, its sentence says more of each instruction than the opcode does. */
  readonly tellsInstructions?: boolean;
  readonly paint: (run: RecordedRun, cycle: number) => Data;
  readonly guide?: (run: RecordedRun) => Guide;
  readonly toy?: (inputs: ToyInputs) => ToyWalk<Data>;
  /** Its picture while another view's toy model runs. */
  readonly besideToy?: (inputs: ToyInputs, toy: ToyWalk<unknown>, position: number) => Data;
}

/** For a view whose entry has a `pair`. */
export type PairPainter<Data extends ViewData = ViewData> = (
  first: RecordedRun,
  second: RecordedRun,
  cycle: number,
) => Data;

/** Those that it reads, and that the program does not have as it reads them. */
export function lackedProbes({ probes = [] }: Painter, run: RecordedRun): string[] {
  const { program, image } = run.firmware;
  const altered = isDesign(image) ? image.design.alteredProbes : [];
  return (typeof probes === 'function' ? probes(run) : probes).filter(
    (name) => altered.includes(name) || !program.probes.some((probe) => probe.name === name),
  );
}

export function canPaint(painter: Painter, run: Recording): boolean {
  if (!isWholeOperation(run)) return false;
  const { entry, symbols = [], understands, episodes } = painter;
  const { program, image } = run.firmware;
  return (
    entryFits(entry, image, run.result.op) &&
    lackedProbes(painter, run).length === 0 &&
    symbols.every((name) => findAddress(program, name) !== undefined) &&
    (understands?.(run) ?? true) &&
    episodes?.(run).length !== 0
  );
}

/** A file's scheme may have been guessed. The host build's answer bears the guess out. */
export function isOfItsScheme({ firmware, result }: RecordedRun): boolean {
  return firmware.image !== undefined || result.matchesHost;
}
