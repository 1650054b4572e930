/** The memory-efficient MAC in BigInt: Algorithm 1 of the AVR paper, in the order that me.s runs it. */
import { alignedWords, floorDivide, floorMod, type MacOperands, type Shape } from './shape';

/** 0 for Z0, and so on. */
export type AccumulatorIndex = 0 | 1 | 2;
/** Equation 4's products: 0 is aH·bL, 1 is (aL + aH)·bH and 2 is aL·(bL − bH). */
export type ProductIndex = 0 | 1 | 2;

/** One of the six loops that a column's two tripleMACs are split into. */
export interface ProductLoop {
  readonly line: number;
  readonly product: ProductIndex;
  readonly target: AccumulatorIndex;
  /** It sums column i + l, which is worth one more power of λ, times one byte. */
  readonly wrapped: boolean;
}

export const PRODUCT_LOOPS: readonly ProductLoop[] = [
  { line: 8, product: 0, target: 0, wrapped: false },
  { line: 9, product: 1, target: 1, wrapped: false },
  { line: 10, product: 2, target: 2, wrapped: false },
  { line: 16, product: 0, target: 1, wrapped: true },
  { line: 17, product: 1, target: 2, wrapped: true },
  { line: 18, product: 2, target: 0, wrapped: true },
];

export function loopOnLine(line: number): ProductLoop | undefined {
  return PRODUCT_LOOPS.find((loop) => loop.line === line);
}

export interface WordProduct {
  readonly j: number;
  readonly k: number;
  readonly aFactor: bigint;
  readonly bFactor: bigint;
}

/** The variables just before a line starts, or before one pass of its loop: what a probe sees. */
export interface Algorithm1Step {
  readonly line: number;
  readonly i: number;
  readonly z: readonly [bigint, bigint, bigint];
  /** The aligned words of R. */
  readonly r: readonly bigint[];
  /** Set for a pass of a product loop. */
  readonly term?: WordProduct;
}

/** Word j of a product's first factor and word k of its second. `a` and `b` are aligned words. */
export function wordProduct(
  product: ProductIndex,
  a: readonly bigint[],
  b: readonly bigint[],
  j: number,
  k: number,
): WordProduct {
  const l = a.length / 2;
  if (product === 0) return { j, k, aFactor: a[j + l], bFactor: b[k] };
  if (product === 1) return { j, k, aFactor: a[j] + a[j + l], bFactor: b[k + l] };
  return { j, k, aFactor: a[j], bFactor: b[k] - b[k + l] };
}

/**
 * Every step, ending with line 44, whose `r` is the result. With `misprint`, line 37 scales Z0 a
 * second time, as the paper prints it.
 */
export function traceAlgorithm1(
  shape: Shape,
  operands: MacOperands,
  misprint = false,
): Algorithm1Step[] {
  const { byte, word, halfWords: l } = shape;
  const [a, b] = [alignedWords(shape, operands.a), alignedWords(shape, operands.b)];
  const belowTopByte = word / byte;
  const steps: Algorithm1Step[] = [];
  const z: [bigint, bigint, bigint] = [0n, 0n, 0n];
  let r: readonly bigint[] = alignedWords(shape, operands.r);
  let i = 0;

  const at = (line: number, term?: WordProduct): void => {
    steps.push({ line, i, z: [z[0], z[1], z[2]], r, term });
  };
  const set = (line: number, target: AccumulatorIndex, value: bigint): void => {
    at(line);
    z[target] = value;
  };
  // Earlier steps keep the words that they saw.
  const store = (line: number, index: number, value: bigint): void => {
    at(line);
    r = r.with(index, value);
  };
  const emitWord = (line: number, source: AccumulatorIndex, index: number): void => {
    store(line, index, floorMod(z[source], word));
    set(line + 1, source, floorDivide(z[source], word));
  };
  const sumColumn = ({ line, product, target, wrapped }: ProductLoop): void => {
    const [first, last, column] = wrapped ? [i + 1, l - 1, i + l] : [0, i, i];
    if (first <= last) at(line);
    for (let j = first; j <= last; j++) {
      const term = wordProduct(product, a, b, j, column - j);
      at(line, term);
      z[target] += (wrapped ? byte : 1n) * term.aFactor * term.bFactor;
    }
  };

  at(1);
  for (; i < l; i++) {
    set(4, 2, 0n);
    PRODUCT_LOOPS.slice(0, 3).forEach(sumColumn);
    set(12, 0, z[0] - 2n * z[2]);
    PRODUCT_LOOPS.slice(3).forEach(sumColumn);
    set(20, 0, z[0] + z[2] + r[i]);
    set(21, 1, z[1] + z[2] + r[i + l]);
    emitWord(22, 0, i);
    emitWord(24, 1, i + l);
    at(26);
  }

  set(27, 0, byte * z[0] + r[l - 1] / belowTopByte);
  set(28, 1, byte * z[1] + r[2 * l - 1] / belowTopByte);
  store(29, l - 1, r[l - 1] % belowTopByte);
  store(30, 2 * l - 1, r[2 * l - 1] % belowTopByte);
  set(31, 0, z[0] + z[1]);
  at(32);
  for (i = 0; i < l; i++) {
    set(33, 1, z[1] + r[i]);
    emitWord(34, 1, i);
  }
  set(37, 0, (misprint ? byte : 1n) * z[0] + r[l - 1] / belowTopByte);
  store(38, l - 1, r[l - 1] % belowTopByte);
  at(39);
  for (; i < 2 * l; i++) {
    set(40, 0, z[0] + r[i]);
    emitWord(41, 0, i);
  }
  at(44);
  return steps;
}

/** Where the parts of the algorithm start. */
export const LINE = { column: 4, columnSummed: 22, reduction: 27, misprint: 37, end: 44 } as const;
