/** Images side by side, for one piece of work under the user's conditions. */
import { groupBy } from '../../base/collections';
import { sortedBy, type SortOrder } from '../../base/table';
import { millijoulesOf, millisecondsOf, type Conditions } from './conditions';
import {
  bytesOnAir,
  competes,
  demandOf,
  securityOf,
  type Demand,
  type Design,
  type Workload,
} from './design';
import { fullness, judgeFit, type Fit } from './fit';

export const SIZES = ['ram', 'buffers', 'flash'] as const;
export type Size = (typeof SIZES)[number];

export const SIZE_LABELS: Readonly<Record<Size, string>> = {
  ram: 'RAM',
  buffers: 'RAM with buffers',
  flash: 'Flash',
};

export interface DesignOutcome extends Demand {
  readonly milliseconds: number;
  readonly millijoules: number;
  readonly airBytes: number;
  readonly sizes: Readonly<Record<Size, number>>;
  readonly fit: Fit;
}

export interface Row {
  readonly design: Design;
  readonly security: string;
  /** Undefined if the image lacks the operation, or failed in it. */
  readonly outcome: DesignOutcome | undefined;
}

export type Point = Row & { readonly outcome: DesignOutcome };

export function outcomeOf(
  design: Design,
  workload: Workload,
  conditions: Conditions,
): DesignOutcome | undefined {
  const demand = demandOf(design, workload);
  return (
    demand && {
      ...demand,
      milliseconds: millisecondsOf(demand.cycles, conditions),
      millijoules: millijoulesOf(demand.cycles, conditions),
      airBytes: bytesOnAir(design.image, workload),
      sizes: {
        ram: demand.ramBytes,
        buffers: demand.ramWithBuffersBytes,
        flash: design.flashBytes,
      },
      fit: judgeFit(design, demand, conditions),
    }
  );
}

export function rowOf(design: Design, workload: Workload, conditions: Conditions): Row {
  const security = securityOf(design.image.scheme);
  return { design, security, outcome: outcomeOf(design, workload, conditions) };
}

export function pointsOf(rows: readonly Row[]): Point[] {
  return rows.filter((row): row is Point => row.outcome !== undefined);
}

/**
 * For each security claim, the points that no other beats in both cycles and size, smallest first.
 * Only images that fit, answer rightly and run in constant time compete.
 */
export function paretoFronts(points: readonly Point[], size: Size): Map<string, Point[]> {
  const rivals = points.filter(({ design, outcome }) => outcome.fit.fits && competes(design));
  const beats = ({ outcome: a }: Point, { outcome: b }: Point): boolean =>
    a.cycles <= b.cycles &&
    a.sizes[size] <= b.sizes[size] &&
    (a.cycles < b.cycles || a.sizes[size] < b.sizes[size]);
  const unbeaten = rivals
    .sort((a, b) => a.outcome.sizes[size] - b.outcome.sizes[size])
    .filter((point) => !rivals.some((it) => it.security === point.security && beats(it, point)));
  return groupBy(unbeaten, ({ security }) => security);
}

const SORT_VALUES = {
  image: ({ design }) => design.image.label,
  security: ({ security }) => security,
  cycles: ({ outcome }) => outcome?.cycles,
  energy: ({ outcome }) => outcome?.millijoules,
  ram: ({ outcome }) => outcome?.sizes.ram,
  buffers: ({ outcome }) => outcome?.sizes.buffers,
  flash: ({ design }) => design.flashBytes,
  air: ({ outcome }) => outcome?.airBytes,
  fit: ({ outcome }) => outcome && fullness(outcome.fit),
} satisfies Record<string, (row: Row) => string | number | undefined>;

export type SortKey = keyof typeof SORT_VALUES;
export const SORT_KEYS = Object.keys(SORT_VALUES) as readonly SortKey[];

export type Order = SortOrder<SortKey>;

export function sortRows(rows: readonly Row[], { key, descending }: Order): Row[] {
  return sortedBy(rows, SORT_VALUES[key], descending);
}
