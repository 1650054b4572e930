/** An image as a point of the design space, and what a piece of work costs on it. */
import type { ImageEntry } from '../../run/catalogue';
import { formatCount } from '../../base/format';
import {
  KEM_OPERATIONS,
  OPERATION_LABELS,
  OPERATIONS,
  type OperationName,
} from '../../run/kem/operations';
import { schemeNamed } from '../../schemes/schemes';
import type { OperationResult } from '../../run/kem/results';
import { sum } from '../../base/numbers';

export type Cost = ImageEntry['recorded'][string];

/** What the build records about an image, and what measuring it again gives. */
export interface Figures {
  readonly sha256: string;
  readonly flashBytes: number;
  readonly staticRamBytes: number;
  readonly costs: Readonly<Partial<Record<OperationName, Cost>>>;
}

/** A run gives more than the build records. */
export type MeasuredCost = Cost & Pick<OperationResult, 'ramBytes' | 'codeBytes' | 'spans'>;

/** An operation that failed has a problem in place of a cost. */
export interface Measurement extends Figures {
  readonly costs: Readonly<Partial<Record<OperationName, MeasuredCost>>>;
  readonly problems: readonly string[];
}

export interface Design extends Figures, Pick<Measurement, 'problems'> {
  readonly image: ImageEntry;
  readonly origin: 'recorded' | 'measured';
}

export function designOf(image: ImageEntry, measured?: Omit<Design, 'image' | 'origin'>): Design {
  if (measured) return { ...measured, image, origin: 'measured' };
  const { sha256, flashBytes, staticRamBytes, recorded: costs } = image;
  return { image, origin: 'recorded', sha256, flashBytes, staticRamBytes, costs, problems: [] };
}

export const WORKLOADS = ['exchange', ...OPERATIONS] as const;
export type Workload = (typeof WORKLOADS)[number];

export const WORKLOAD_LABELS: Readonly<Record<Workload, string>> = {
  exchange: 'Whole exchange',
  ...OPERATION_LABELS,
};

export function workloadOperations(workload: Workload): readonly OperationName[] {
  return workload === 'exchange' ? KEM_OPERATIONS : [workload];
}

export interface Demand {
  readonly cycles: number;
  /** The least and most over several seeds, where time depends on public data. */
  readonly range:
    { readonly seeds: number; readonly min: number; readonly max: number } | undefined;
  /** The deepest stack, plus static data. */
  readonly ramBytes: number;
  /** The most that stack, static data and the caller's buffers take together. */
  readonly ramWithBuffersBytes: number;
  /** The operation that takes that much. */
  readonly peak: Cost & { readonly op: OperationName };
}

/** Cycles add up over the operations, and RAM is used again. Undefined if one is missing. */
export function demandOf(design: Figures, workload: Workload): Demand | undefined {
  const ops = workloadOperations(workload);
  const costs = ops.flatMap((op) => (design.costs[op] ? [{ ...design.costs[op], op }] : []));
  if (costs.length < ops.length) return undefined;
  const held = ({ stackBytes, bufferBytes }: Cost): number => stackBytes + bufferBytes;
  const peak = costs.reduce((most, cost) => (held(cost) > held(most) ? cost : most));
  const seeds = costs.find(({ spread }) => spread)?.spread?.seeds;
  const bound = (end: 'min' | 'max'): number =>
    sum(costs.map(({ cycles, spread }) => spread?.[end] ?? cycles));
  return {
    cycles: sum(costs.map(({ cycles }) => cycles)),
    range: seeds === undefined ? undefined : { seeds, min: bound('min'), max: bound('max') },
    ramBytes: design.staticRamBytes + Math.max(...costs.map(({ stackBytes }) => stackBytes)),
    ramWithBuffersBytes: design.staticRamBytes + held(peak),
    peak,
  };
}

/** The public key that key generation sends, and the capsule that encapsulation sends. */
export function bytesOnAir(image: ImageEntry, workload: Workload): number {
  const { pk, ct } = schemeNamed(image.scheme).bytes;
  return sum(
    workloadOperations(workload).map((op) => (op === 'keygen' ? pk : op === 'encaps' ? ct : 0)),
  );
}

/** How a measurement departs from what the build recorded, a phrase for each figure. */
export function differences(design: Design): string[] {
  const recorded = designOf(design.image);
  const changed = (name: string, now?: number, then?: number): string[] =>
    now === undefined || then === undefined || now === then
      ? []
      : [`${name} ${formatCount(now)}, recorded as ${formatCount(then)}`];
  return [
    ...(design.sha256 === recorded.sha256 ? [] : ['the file is not the one that was recorded']),
    ...changed('flash', design.flashBytes, recorded.flashBytes),
    ...changed('static RAM', design.staticRamBytes, recorded.staticRamBytes),
    ...OPERATIONS.flatMap((op) => {
      const [now, then] = [design.costs[op], recorded.costs[op]];
      return [
        ...changed(`${op} cycles`, now?.cycles, then?.cycles),
        ...changed(`${op} stack`, now?.stackBytes, then?.stackBytes),
        ...changed(`${op} buffers`, now?.bufferBytes, then?.bufferBytes),
      ];
    }),
  ];
}

/**
 * What a scheme claims to withstand, such as "Category 2, CCA". Only schemes that claim the same
 * share a Pareto front. One that claims no level stands alone, under its own name.
 */
export function securityOf(name: string): string {
  const { level, label, cca } = schemeNamed(name);
  return `${level ?? label}, ${cca ? 'CCA' : 'CPA'}`;
}
