import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HOSTS, image, runOnChip } from '../support/assets';
import {
  chipMacCheck,
  EDGE_CASES,
  expectMacResult,
  macCases,
  macInputs,
} from '../support/mac-cases';
import type { MacCase } from '../support/mac-cases';
import { COMPARISON_MACS, MAIN_MACS } from '../support/mac-kernels';
import { EDGE_VECTORS, EDGE_VECTORS_DIGEST, MAC_VECTORS } from '../support/mac-vectors';

describe.each(MAIN_MACS)('the $mac MAC', (image) => {
  const check = chipMacCheck(image);

  it('is right, in range and constant time at the edges', () => EDGE_CASES.forEach(check));

  it('is right, in range and constant time along carry chains', () => {
    fc.assert(fc.property(macCases, check), { seed: 2, numRuns: 15, endOnFailure: true });
  });
});

it.each(COMPARISON_MACS)(
  'the MAC of $id is right on the largest and on mixed operands',
  (image) => {
    [EDGE_CASES[0], ...fc.sample(macCases, { seed: 4, numRuns: 2 })].forEach(chipMacCheck(image));
  },
);

describe('the comparison kernels', () => {
  const macCycles = (id: string): number =>
    runOnChip(image(id), 'mac', macInputs(EDGE_CASES[0])).cycles;

  it('come within 5% of the HS MAC at its own depth', () => {
    expect(macCycles('karatsuba3-bbear') / macCycles('hs-bbear')).toBeCloseTo(1, 1);
  });
});

describe('the portable MAC', () => {
  const check = (macCase: MacCase): void =>
    expectMacResult(macCase, HOSTS[0].run('mac', macInputs(macCase)).r);

  it('is right and in range at the edges', () => EDGE_CASES.forEach(check));

  it('is right and in range along carry chains', () => {
    fc.assert(fc.property(macCases, check), { seed: 3, numRuns: 1000 });
  });

  it('gives the vectors', () => MAC_VECTORS.forEach(check));
});

it("the model's results for the regenerated vectors are those of the vector file", () => {
  const results = EDGE_VECTORS.map(({ resultModN }) => resultModN).join();
  expect(createHash('sha256').update(results).digest('hex')).toBe(EDGE_VECTORS_DIGEST);
});
