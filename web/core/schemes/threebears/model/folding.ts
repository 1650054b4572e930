/** Reduction modulo N = λ² − λ − 1 by additions alone, with its working kept. */

/** One use of λ² = λ + 1. */
export interface Fold {
  /** The number was `top`·λ² + `rest`. */
  readonly top: bigint;
  readonly rest: bigint;
  /** `rest` + `top`·λ + `top`. */
  readonly sum: bigint;
}

/** Folds until nothing is left above λ², which leaves a number below 2N. */
export function foldsOf(lambda: bigint, value: bigint): Fold[] {
  const [top, rest] = [value / lambda ** 2n, value % lambda ** 2n];
  if (top === 0n) return [];
  const sum = rest + top * lambda + top;
  return [{ top, rest, sum }, ...foldsOf(lambda, sum)];
}
