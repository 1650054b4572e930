/** What the transport and the timeline need to know of something that can be stepped through. */
import type { History } from '../history/history';
import { firstAbove, lastUpTo } from '../../base/search';
import type { Span } from '../phases';
import { clamp } from '../../base/numbers';

export const GRAINS = [
  'operation',
  'phase',
  'mac',
  'product',
  'line',
  'toom-step',
  'node',
  'block',
  'row',
  'digits',
  'column',
  'word-product',
  'layer',
  'butterfly',
  'round',
  'keccak-step',
  'instruction',
] as const;
export type Grain = (typeof GRAINS)[number];

/** Each has its colour in the theme. */
export type Tone = 'hashing' | 'arithmetic' | 'other' | 'z0' | 'z1' | 'z2';

export interface Extent {
  readonly start: number;
  readonly end: number;
}

export function extentOf({ startCycle, endCycle }: Span): Extent {
  return { start: startCycle, end: endCycle };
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

/** What a view adds to the transport and the timeline, each from the coarsest to the finest. */
export interface Guide {
  /** A grain stops wherever any of its sorted lists does. */
  readonly stops: Readonly<Partial<Record<Grain, readonly (readonly number[])[]>>>;
  readonly lanes?: readonly Lane[];
  /** For the grains that nest, in the order that they start. */
  readonly extents?: Readonly<Partial<Record<Grain, readonly Extent[]>>>;
}

/** A run on the chip, where positions are cycles, or on the toy model, where they are steps. */
export class Walk {
  /** Both go from the coarsest to the finest. A toy's `instruction` is one step of its model. */
  readonly grains: readonly Grain[];
  readonly lanes: readonly Lane[];
  private readonly stops = new Map<Grain, readonly (readonly number[])[]>();
  private readonly extents: NonNullable<Guide['extents']> = {};

  constructor(
    readonly end: number,
    guides: readonly Guide[],
    /** A model has none. */
    readonly history?: History,
  ) {
    for (const { stops, extents } of guides) {
      for (const grain of Object.keys(stops) as Grain[]) {
        this.stops.set(grain, [...(this.stops.get(grain) ?? []), ...(stops[grain] ?? [])]);
      }
      Object.assign(this.extents, extents);
    }
    this.grains = [...this.stops.keys(), 'instruction'];
    this.lanes = guides.flatMap(({ lanes = [] }) => lanes);
  }

  /** The first real position at or after this one. */
  snap(position: number): number {
    return this.history?.seek(position) ?? clamp(Math.ceil(position), 0, this.end);
  }

  next(position: number, grain: Grain): number {
    const lists = this.stops.get(grain);
    if (!lists) return this.snap(position + 1);
    return Math.min(this.end, ...lists.map((list) => firstAbove(list, position) ?? this.end));
  }

  previous(position: number, grain: Grain): number {
    const lists = this.stops.get(grain);
    if (!lists) return this.history?.instructionBefore(position) ?? this.snap(position - 1);
    return Math.max(0, ...lists.map((list) => lastUpTo(list, position - 1) ?? 0));
  }

  /** Where a grain nests, as phases do: past all that starts here. Else undefined. */
  over(position: number, grain: Grain): number | undefined {
    const starting = this.extents[grain]?.find(({ start }) => start === position);
    return starting && this.next(starting.end - 1, grain);
  }

  /** Where a grain nests: to the end of what encloses this position. Else undefined. */
  out(position: number, grain: Grain): number | undefined {
    return this.extents[grain]?.findLast(({ start, end }) => start < position && position < end)
      ?.end;
  }
}

/** How far a part of a view has come at the cursor. */
export type Advance = 'pending' | 'active' | 'done';

/** What every view's data has. All of it must survive being sent from a worker. */
export interface ViewData {
  /** One plain sentence on what the current step does, with its actual numbers. */
  readonly sentence: string;
}
