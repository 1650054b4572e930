/** What a family says about a kernel: an entry point that is no part of the KEM's own interface. */
import { KEM_OPERATIONS, type Buffers, type Operation, type OperationName } from './entry-points';

/** Inputs on which an entry point is compared with the host build. */
export interface Case {
  /** Completes "when …". */
  readonly name: string;
  readonly inputs: Buffers;
}

export type DescribeMismatch = (found: Uint8Array, expected: Uint8Array) => string;

export interface Kernel extends Operation {
  /** Links depend on these, so they never change. */
  readonly inputsFrom: (seed: string) => Buffers;
  /** The simplest come first, since the first to fail is the one reported. */
  readonly cases: (seed: string) => Case[];
  /** Inputs that it need not take, and what to say if it does or does not. */
  readonly wide?: {
    readonly cases: (seed: string) => Case[];
    readonly accepted: string;
    readonly refused: string;
  };
  /** Says more of a wrong output than `byBytes`, which names the first byte that differs. */
  readonly describeWrong?: (
    found: Uint8Array,
    expected: Uint8Array,
    byBytes: DescribeMismatch,
  ) => string;
  /** When a check gives up on it, if that is sooner than for other calls. */
  readonly maxCycles?: number;
}

/** Over fifty times what a MAC or a permutation takes, so that an endless loop ends soon. */
export const SHORT_KERNEL_CYCLES = 50_000_000;

/** The entry points of a scheme that has these kernels. */
export function withKernels(...kernels: Kernel[]): {
  kernels: Kernel[];
  operations: OperationName[];
} {
  return { kernels, operations: [...KEM_OPERATIONS, ...kernels.map(({ name }) => name)] };
}

export function times(count: number, make: (i: number) => Case): Case[] {
  return Array.from({ length: count }, (_, i) => make(i));
}
