import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { traceAlgorithm1 } from '../../web/core/schemes/threebears/model/algorithm1';
import {
  fromAlignedWords,
  REAL_SHAPE,
  TOY_SHAPE,
  type MacOperands,
  type Shape,
} from '../../web/core/schemes/threebears/model/shape';
import { countUp } from '../../web/core/base/numbers';
import { tripleMacToy } from '../../web/core/schemes/threebears/views/triple-mac/toy';
import { Walk } from '../../web/core/run/walk/walk';
import { EDGE_CASES, macCases, type MacCase } from '../support/mac-cases';

const LAMBDA = 10n ** 7n;
const N = LAMBDA * LAMBDA - LAMBDA - 1n;
const EXAMPLE = { r: 0n, a: 31415926535897n, b: 27182818284590n };

const residue = ({ r, a, b }: MacOperands) => (r + a * b * (LAMBDA - 1n)) % N;
const toyElement = fc.oneof(
  fc.noBias(fc.bigInt(0n, 2n * N - 1n)),
  fc.constantFrom(0n, 1n, LAMBDA - 1n, (LAMBDA - 1n) * LAMBDA, LAMBDA * LAMBDA - 1n, 2n * N - 1n),
);
const toyOperands = fc.record({ r: toyElement, a: toyElement, b: toyElement });

function resultOf(shape: Shape, operands: MacOperands, misprint = false): bigint {
  return fromAlignedWords(shape, traceAlgorithm1(shape, operands, misprint).at(-1)!.r);
}

describe('Algorithm 1 in BigInt', () => {
  it('gives r + a ⋆ b, below 2N, on the real shape', () => {
    const check = (macCase: MacCase) => {
      const result = resultOf(REAL_SHAPE, macCase);
      expect(result % REAL_SHAPE.modulus, macCase.what).toBe(macCase.resultModN);
      expect(result).toBeLessThan(2n * REAL_SHAPE.modulus);
    };
    EDGE_CASES.forEach(check);
    fc.assert(fc.property(macCases, check), { seed: 11, numRuns: 30 });
  });

  it('gives r + a ⋆ b, below 2N, on the toy shape', () => {
    const check = (operands: MacOperands) => {
      const result = resultOf(TOY_SHAPE, operands);
      expect(result % N).toBe(residue(operands));
      expect(result).toBeLessThan(2n * N);
    };
    fc.assert(fc.property(toyOperands, check), { seed: 12, numRuns: 2000 });
  });

  it('goes wrong on both shapes with line 37 as printed', () => {
    expect(resultOf(TOY_SHAPE, EXAMPLE, true) % N).not.toBe(residue(EXAMPLE));
    const [largest] = EDGE_CASES;
    expect(resultOf(REAL_SHAPE, largest, true) % REAL_SHAPE.modulus).not.toBe(largest.resultModN);
  });
});

describe('the toy tripleMAC view', () => {
  const toy = tripleMacToy(EXAMPLE, false);

  it('stops at 4 columns and 3 × 16 word products, and its lanes cover every step', () => {
    const walk = new Walk(toy.end, [toy]);
    expect([walk.previous(toy.end, 'mac'), walk.next(0, 'mac')]).toEqual([0, toy.end]);
    expect(toy.stops.column?.[0].map((stop) => toy.lineStartingAt(stop))).toEqual([22, 22, 22, 22]);
    expect(toy.stops['word-product']?.[0]).toHaveLength(48);
    expect(countUp(toy.end).map((at) => walk.next(at, 'instruction'))).toEqual(countUp(toy.end, 1));
    for (const lane of walk.lanes.map((each) => each.between(0, toy.end)!)) {
      expect([...lane.map(({ start }) => start), toy.end]).toEqual([
        0,
        ...lane.map(({ end }) => end),
      ]);
    }
  });

  it('sums column 0 as it comes out on paper', () => {
    // From word 0: aL = 97 58 53 6, aH = 92 15 14 3, bL = 90 45 28 8 and bH = 81 82 71 2.
    const { sums } = toy.viewAt(toy.stops.column![0][0]);
    expect(sums?.added).toEqual({
      8: 92n * 90n,
      9: (97n + 92n) * 81n,
      10: 97n * (90n - 81n),
      12: -2n * 97n * (90n - 81n),
      16: 10n * (15n * 8n + 14n * 28n + 3n * 45n),
      17: 10n * (73n * 2n + 67n * 71n + 9n * 82n),
      18: 10n * (58n * (8n - 2n) + 53n * (28n - 71n) + 6n * (45n - 82n)),
    });
    expect(toy.viewAt(toy.stops['word-product']![0][0]).sentence).toBe(
      'This step adds A[4] × B[0] = 92 × 90 = 8,280 to Z0, which makes 8,280.',
    );
  });

  it('shows every digit of each accumulator, and a short sentence, at every step', () => {
    const check = (operands: MacOperands, misprint: boolean) => {
      const walk = tripleMacToy(operands, misprint);
      for (let position = 0; position <= walk.end; position++) {
        const { accumulators, sentence } = walk.viewAt(position);
        for (const { bytes, value } of accumulators) {
          const digits = bytes.map((byte) => byte.value).reverse();
          expect(BigInt(digits.join(''))).toBe(value < 0n ? -value : value);
        }
        expect(sentence).toMatch(/^.{20,199}\.$/);
      }
    };
    fc.assert(fc.property(toyOperands, fc.boolean(), check), { seed: 13, numRuns: 40 });
  });

  it('parts from the right algorithm just after the misprinted line, and ends wrong', () => {
    const printed = tripleMacToy(EXAMPLE, true);
    const first = countUp(printed.end + 1).find((stop) => !printed.viewAt(stop).agrees)!;
    expect(printed.lineStartingAt(first - 1)).toBe(37);
    const { verdict } = printed.viewAt(printed.end);
    expect(verdict?.expected).toBe(residue(EXAMPLE));
    expect(verdict?.result).not.toBe(residue(EXAMPLE));
    expect(toy.viewAt(toy.end).verdict?.result).toBe(residue(EXAMPLE));
  });
});
