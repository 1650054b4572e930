/** MAC operands aimed at long carry chains, which random ones almost never reach. */
import fc from 'fast-check';
import { expect } from 'vitest';
import type { Firmware } from '../../web/core/run/kem/operation-run';
import type { Buffers } from '../../web/core/run/kem/operations';
import {
  fromAligned,
  LAMBDA,
  N,
  reduce,
  star,
  toAligned,
} from '../../web/core/schemes/threebears/model/field';
import { auditOperation, type Audit } from './audit';

export interface MacCase {
  readonly what: string;
  readonly r: bigint;
  readonly a: bigint;
  readonly b: bigint;
  readonly resultModN: bigint;
}

const ONES = LAMBDA - 1n;
const EDGE_RESULTS = { '0': 0n, '1': 1n, 'λ − 1': ONES, λ: LAMBDA, 'N − 1': N - 1n };
const EDGE_OPERANDS = {
  '0': 0n,
  'L all ones': ONES,
  'H all ones': ONES * LAMBDA,
  'all ones': LAMBDA * LAMBDA - 1n,
  '2N − 1': 2n * N - 1n,
};

export function macCase(what: string, r: bigint, a: bigint, b: bigint): MacCase {
  return { what, r, a, b, resultModN: reduce(r + star(a, b)) };
}

/** Every pair of edge operands, with r chosen so that the results go round the edge results. */
export const EDGE_CASES: readonly MacCase[] = [
  macCase('r, a and b are 2N − 1', 2n * N - 1n, 2n * N - 1n, 2n * N - 1n),
  ...Object.entries(EDGE_OPERANDS).flatMap(([aName, a], i) =>
    Object.entries(EDGE_OPERANDS).map(([bName, b], j) => {
      const [name, result] = Object.entries(EDGE_RESULTS)[(i + j) % 5];
      const r = reduce(result - star(a, b)) + (j % 2 ? N : 0n);
      return macCase(`a is ${aName}, b is ${bName} and the result is ${name}`, r, a, b);
    }),
  ),
];

const joinWords = (words: readonly bigint[]): bigint =>
  words.reduce((sum, word) => (sum << 32n) | word, 0n) & ONES;
const wordsOf = (word: fc.Arbitrary<bigint>): fc.Arbitrary<bigint> =>
  fc.array(word, { minLength: 49, maxLength: 49 }).map(joinWords);
const bit = fc.bigInt(0n, 1560n);

const half = fc.oneof(
  fc.constantFrom(0n, 1n, ONES, ONES - 1n),
  fc.tuple(bit, bit).map(([from, to]) => ((1n << from) - 1n) ^ ((1n << to) - 1n)),
  wordsOf(fc.constantFrom(0n, 1n, 0x7fffffffn, 0x80000000n, 0xffffffffn, 0xffffffffn)),
  // One word throughout makes Karatsuba's differences vanish at every level.
  fc.bigInt(0n, 0xffffffffn).map((word) => joinWords(Array<bigint>(49).fill(word))),
  fc.noBias(fc.bigInt(0n, ONES)),
);

/** Anywhere in [0, 2N). */
export const element: fc.Arbitrary<bigint> = fc
  .tuple(
    half,
    half,
    fc.constantFrom(undefined, undefined, undefined, 0n, 1n, -1n),
    fc.constantFrom(0n, LAMBDA),
  )
  .map(([low, other, highMinusLow, carry]) => {
    const high = highMinusLow === undefined ? other : (low + highMinusLow) & ONES;
    const value = low + (high + carry) * LAMBDA;
    return value < 2n * N ? value : value - N;
  });

export const macCases: fc.Arbitrary<MacCase> = fc
  .tuple(element, element, element, fc.constantFrom(undefined, ...Object.values(EDGE_RESULTS)))
  .map(([r, a, b, result]) => {
    const aimed = result === undefined ? r : reduce(result - star(a, b)) + (r < N ? 0n : N);
    return macCase('generated', aimed, a, b);
  });

export function macInputs({ r, a, b }: MacCase): Buffers {
  return { r: toAligned(r), a: toAligned(a), b: toAligned(b) };
}

export function expectMacResult({ what, resultModN }: MacCase, result: Uint8Array): void {
  expect(fromAligned(result) % N, what).toBe(resultModN);
  expect(fromAligned(result), what).toBeLessThan(2n * N);
  expect(result[195], what).toBe(0);
}

/** Checks a case's result, that a and b are unchanged, and that it runs as the first case did. */
export function chipMacCheck(firmware: Firmware): (macCase: MacCase) => void {
  let firstPath: Audit['path'] | undefined;
  return (macCase) => {
    const { outputs, breaches, path } = auditOperation(firmware, 'mac', macInputs(macCase));
    expectMacResult(macCase, outputs.r);
    expect(breaches).toEqual([]);
    expect(path).toEqual((firstPath ??= path));
  };
}
