import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runAlgorithm2 } from '../../web/core/schemes/threebears/model/algorithm2';
import { flattenTree } from '../../web/core/schemes/threebears/model/algorithm2-tree';
import {
  REAL_SHAPE,
  TOY_SHAPE,
  type MacOperands,
  type Shape,
} from '../../web/core/schemes/threebears/model/shape';
import { karatsubaToy } from '../../web/core/schemes/threebears/views/karatsuba/toy';
import { Walk } from '../../web/core/run/walk/walk';
import { EDGE_CASES, macCases } from '../support/mac-cases';

const EXAMPLE = { r: 0n, a: 31415926535897n, b: 27182818284590n };
const TOY_N = 99_999_989_999_999n;
const TOY_EDGES = [
  0n,
  1n,
  9_999_999n,
  10_000_000n,
  12345671234567n,
  10n ** 14n - 1n,
  2n * TOY_N - 1n,
];
const toyElement = fc.oneof(
  fc.constantFrom(...TOY_EDGES),
  fc.noBias(fc.bigInt(0n, 2n * TOY_N - 1n)),
);
const toyOperands = fc.record({ r: toyElement, a: toyElement, b: toyElement });

/** The result times λ is rλ + ab, which needs neither the clarifier nor the model's own residue. */
function expectRight(shape: Shape, { r, a, b }: MacOperands): void {
  const { result, products } = runAlgorithm2(shape, { r, a, b });
  expect(((result - r) * shape.lambda - a * b) % shape.modulus).toBe(0n);
  expect(result >= 0n && result < 2n * shape.modulus).toBe(true);
  const nodes = flattenTree(products);
  expect(nodes).toHaveLength(39);
  expect(nodes.filter((node) => node.z !== node.a * node.b)).toEqual([]);
}

describe('the model of Algorithm 2 gives r + a ⋆ b', () => {
  it('at the edges of the real field', () =>
    EDGE_CASES.forEach((operands) => expectRight(REAL_SHAPE, operands)));

  it('along its carry chains', () =>
    fc.assert(
      fc.property(macCases, (operands) => expectRight(REAL_SHAPE, operands)),
      { seed: 1, numRuns: 40 },
    ));

  it('on the toy shape', () =>
    fc.assert(
      fc.property(toyOperands, (operands) => expectRight(TOY_SHAPE, operands)),
      { seed: 1, numRuns: 300 },
    ));
});

describe('the toy walk', () => {
  const toy = karatsubaToy(EXAMPLE);
  const views = Array.from({ length: toy.end + 1 }, (_, step) => toy.viewAt(step));

  it('works its first node as on paper', () => {
    // |6535897 − 3141592| = 339|4305 and |8284590 − 2718281| = 556|6309.
    const { focus } = views.find(({ sentence }) => sentence.includes('node 1 of 3, is done'))!;
    expect(focus).toMatchObject({
      operands: [
        { high: 339n, low: 4305n, difference: { size: 3966n, negative: false } },
        { high: 556n, low: 6309n, difference: { size: 5753n, negative: false } },
      ],
      products: [{ z: 4305n * 6309n }, { z: 3966n * 5753n }, { z: 339n * 556n }],
      recombination: { m: -3966n * 5753n, cross: 4305n * 556n + 339n * 6309n },
      z: 3394305n * 5566309n,
    });
  });

  it('makes one word product at each of 27 stops', () => {
    const walk = new Walk(toy.end, [toy]);
    const stops = new Set([0, ...views.map((_, step) => walk.next(step, 'word-product'))]);
    const counts = [...stops].map((step) => views[step].cost.wordProductsSoFar);
    expect(counts).toEqual([...Array(28).keys(), 27]);
    expect(views[0].cost).toMatchObject({ wordProducts: [64, 48, 36, 27], cycles: undefined });
  });

  it('starts every line that has code, in order', () => {
    const lines = views.flatMap((_, step) => toy.lineStartingAt(step) ?? []);
    expect(lines).toEqual([1, 2, 4, ...Array.from({ length: 15 }, (_, i) => 6 + i)]);
  });

  it('has in RL and RH just the terms of Equation 5 that it marks as added', () => {
    const operands = { r: 98765432109876n, a: 31415921234567n, b: 27182818284590n };
    const walk = karatsubaToy(operands);
    const lambda = 10n ** 7n;
    const [aH, aL, bH, bL] = [3141592n, 1234567n, 2718281n, 8284590n];
    const wholes = { r: operands.r, m: (aH - aL) * (bL - bH), h: aH * bH, ℓ: aL * bL };
    const valueOf = ([letter, half]: string): bigint => {
      const whole = wholes[letter as keyof typeof wholes];
      return half === 'L' ? whole % lambda : whole / lambda;
    };
    for (let step = 0; step <= walk.end; step++) {
      const { focus, equation, line } = walk.viewAt(step);
      if (focus.kind !== 'mac' || line === 20) continue;
      const [low, high] = [equation.RL, equation.RH].map((terms) =>
        terms.reduce(
          (sum, { name, progress }) => sum + (progress === 'done' ? valueOf(name) : 0n),
          0n,
        ),
      );
      expect(focus.sum, `line ${line}`).toEqual({ low, high });
    }
  });

  it('shows every number whole at every step, with no cycles and no disagreement', () =>
    fc.assert(
      fc.property(toyOperands, (operands) => {
        const walk = karatsubaToy(operands);
        for (let step = 0; step <= walk.end; step++) {
          const { sentence, disagreement } = walk.viewAt(step);
          expect(sentence).toMatch(/^[^?…]{20,200}\.$/);
          expect(sentence).not.toContain('cycle');
          expect(disagreement).toBeUndefined();
        }
      }),
      { seed: 4, numRuns: 12 },
    ));
});
