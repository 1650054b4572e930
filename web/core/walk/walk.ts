/** What the transport and the timeline need to know of something that can be stepped through. */
import type { History } from '../history/history';

export const GRAINS = [
  'operation',
  'phase',
  'mac',
  'line',
  'node',
  'column',
  'word-product',
  'layer',
  'butterfly',
  'instruction',
] as const;
export type Grain = (typeof GRAINS)[number];

/** Each has its colour in the theme. */
export type Tone = 'hashing' | 'arithmetic' | 'other' | 'z0' | 'z1' | 'z2';

export interface Extent {
  readonly start: number;
  readonly end: number;
}

/** A stretch of the timeline. */
export interface Segment extends Extent {
  readonly label: string;
  /** For where the label does not fit. */
  readonly short?: string;
  readonly tone: Tone;
}

/** A row of the timeline. */
export interface Lane {
  readonly name: string;
  /** The segments that overlap a range, or undefined if there are too many to draw. */
  between(from: number, to: number): Segment[] | undefined;
}

/** A run on the chip, where positions are cycles, or on the toy model, where they are steps. */
export interface Walk {
  readonly end: number;
  /** A model has none. */
  readonly history?: History;
  /** Those that it has, from the coarsest to the finest. */
  readonly grains: readonly Grain[];
  /** From the coarsest to the finest. */
  readonly lanes: readonly Lane[];
  /** The first real position at or after this one. */
  snap(position: number): number;
  next(position: number, grain: Grain): number;
  previous(position: number, grain: Grain): number;
  /** Where a grain nests, as phases do: past all that starts here. Else undefined. */
  over(position: number, grain: Grain): number | undefined;
  /** Where a grain nests: to the end of what encloses this position. Else undefined. */
  out(position: number, grain: Grain): number | undefined;
}

/** An algorithm, worked by its model on small numbers. Positions are step numbers. */
export interface ToyWalk<View> {
  /** The last position. */
  readonly end: number;
  /** From the coarsest to the finest. */
  readonly grains: readonly Grain[];
  /** The sorted positions where each grain that it has stops. */
  readonly stops: Readonly<Partial<Record<Grain, readonly number[]>>>;
  /** The nodes of its tree, if it has one, in the order that they start. */
  readonly nodes?: readonly Extent[];
  /** Rows of the timeline by name, coarsest first. A row's segments are in order and apart. */
  readonly lanes: Readonly<Record<string, readonly Segment[]>>;
  /** The algorithm line that starts at a position, if one does. */
  lineStartingAt(position: number): number | undefined;
  viewAt(position: number): View;
}

/** What every view's data has. All of it must survive being sent from a worker. */
export interface ViewData {
  /** One plain sentence on what the current step does, with its actual numbers. */
  readonly sentence: string;
}
