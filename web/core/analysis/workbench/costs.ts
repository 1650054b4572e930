/** What a design costs, for its kernels and for a whole exchange. */
import { sum } from '../../base/numbers';
import { KEM_OPERATIONS, type OperationName } from '../../run/kem/entry-points';
import type { EntryFigures } from '../verdict/ranking';

/** What a line of figures is for: one call of a kernel, or a whole exchange. */
export type Scope = OperationName | 'exchange';

/** For an exchange, the code is the whole image, and the stack that of its deepest operation. */
export type Costs = Readonly<Partial<Record<Scope, EntryFigures>>>;

type Measured = Readonly<Partial<Record<string, Pick<EntryFigures, 'cycles' | 'stackBytes'>>>>;

/** Undefined unless all three operations were measured. */
export function exchangeCost(measured: Measured, flashBytes: number): EntryFigures | undefined {
  const all = KEM_OPERATIONS.flatMap((op) => measured[op] ?? []);
  if (all.length < KEM_OPERATIONS.length) return undefined;
  return {
    cycles: sum(all.map(({ cycles }) => cycles)),
    stackBytes: Math.max(...all.map(({ stackBytes }) => stackBytes)),
    codeBytes: flashBytes,
  };
}

/** An edited call that takes this many times the cycles of the unedited one is given up. */
export const PATIENCE = 10;

export type Limits = Readonly<Partial<Record<OperationName, number>>>;

export function limitsFrom(before: Costs): Limits {
  return Object.fromEntries(
    Object.entries(before).map(([op, { cycles }]) => [op, PATIENCE * cycles]),
  );
}
