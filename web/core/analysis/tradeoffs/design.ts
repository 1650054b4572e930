/** An image as a point of the design space, and what a piece of work costs on it. */
import type { Warning } from '../../base/warning';
import { UNKNOWN } from '../../program/debug/toolchain';
import {
  imageLabel,
  NOT_CONSTANT_TIME,
  type ImageEntry,
  type Toolchain,
} from '../../run/catalogue';
import { formatCount, plural } from '../../base/format';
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
export interface ImageFigures {
  readonly sha256: string;
  readonly flashBytes: number;
  readonly staticRamBytes: number;
  readonly costs: Readonly<Partial<Record<OperationName, Cost>>>;
}

/** A run gives more than the build records. */
export type MeasuredCost = Cost & Pick<OperationResult, 'ramBytes' | 'codeBytes' | 'spans'>;

/** An operation that failed has a problem in place of a cost. */
export interface Measurement extends ImageFigures {
  readonly costs: Readonly<Partial<Record<OperationName, MeasuredCost>>>;
  readonly problems: readonly string[];
  readonly warnings?: readonly Warning[];
}

/** What the constant-time check said of a user's file. */
export type Timing = 'passed' | 'failed' | 'unchecked';

export interface Yours {
  readonly namespace?: string;
  readonly timing: Timing;
  /** How many findings an ignore file accepted, if it passed only by that. */
  readonly ignored?: number;
}

export interface Design extends ImageFigures, Pick<Measurement, 'problems' | 'warnings'> {
  /** For a user's file, an entry made from its measurement. Its scheme may be `UNKNOWN`. */
  readonly image: ImageEntry;
  readonly origin: 'recorded' | 'measured';
  /** Given for a user's file. */
  readonly yours?: Yours;
}

/** Only what is right and constant time may be called best. */
export function competes({ image, problems }: Design): boolean {
  return image.constantTime !== false && problems.length === 0;
}

const TIMING_LABELS: Readonly<Record<Timing, string>> = {
  passed: 'constant time',
  failed: NOT_CONSTANT_TIME,
  unchecked: 'constant time unchecked',
};

export function describeTiming({ timing, ignored }: Yours): string {
  return (
    TIMING_LABELS[timing] + (ignored ? `, but for ${plural(ignored, 'reviewed finding')}` : '')
  );
}

/** Its label, with whose it is and why it does not compete. */
export function designLabel(design: Design): string {
  const { image, yours, problems } = design;
  if (!yours) return imageLabel(image);
  const fault = problems.length > 0 ? 'failed' : TIMING_LABELS[yours.timing];
  return `${image.label} (yours${competes(design) ? '' : `, ${fault}`})`;
}

export function toolchainOf(image: ImageEntry, usual: Toolchain): Toolchain {
  return { compiler: image.compiler ?? usual.compiler, flags: image.flags ?? usual.flags };
}

/** What one of our images was compiled with, beyond the toolchain's flags. */
export function ownFlags({ mcu, defines }: ImageEntry): string {
  return `-mmcu=${mcu} ${defines ?? ''}`.trim();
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
  /** Those of them that are spent in callbacks, if any are. */
  readonly callbackCycles: number | undefined;
  /** The least and most over several seeds, where time depends on public data. */
  readonly range:
    { readonly seeds: number; readonly min: number; readonly max: number } | undefined;
  /** These two are each the most of any operation. */
  readonly stackBytes: number;
  readonly heapBytes: number;
  /** The most that stack, heap and static data take together. */
  readonly ramBytes: number;
  /** The same with the caller's buffers. */
  readonly ramWithBuffersBytes: number;
  /** The operation that takes that much. */
  readonly peak: Cost & { readonly op: OperationName };
}

/** Cycles add up over the operations, and RAM is used again. Undefined if one is missing. */
export function demandOf(design: ImageFigures, workload: Workload): Demand | undefined {
  const ops = workloadOperations(workload);
  const costs = ops.flatMap((op) => (design.costs[op] ? [{ ...design.costs[op], op }] : []));
  if (costs.length < ops.length) return undefined;
  const most = (figure: (cost: Cost) => number): number => Math.max(...costs.map(figure));
  const used = ({ stackBytes, heapBytes = 0 }: Cost): number => stackBytes + heapBytes;
  const held = (cost: Cost): number => used(cost) + cost.bufferBytes;
  const peak = costs.reduce((top, cost) => (held(cost) > held(top) ? cost : top));
  const seeds = costs.find(({ spread }) => spread)?.spread?.seeds;
  const bound = (end: 'min' | 'max'): number =>
    sum(costs.map(({ cycles, spread }) => spread?.[end] ?? cycles));
  return {
    cycles: sum(costs.map(({ cycles }) => cycles)),
    callbackCycles: sum(costs.map(({ callbackCycles = 0 }) => callbackCycles)) || undefined,
    range: seeds === undefined ? undefined : { seeds, min: bound('min'), max: bound('max') },
    stackBytes: most(({ stackBytes }) => stackBytes),
    heapBytes: most(({ heapBytes = 0 }) => heapBytes),
    ramBytes: design.staticRamBytes + most(used),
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
  if (name === UNKNOWN) return 'Unknown scheme';
  const { level, label, cca } = schemeNamed(name);
  return `${level ?? label}, ${cca ? 'CCA' : 'CPA'}`;
}
