import fc from 'fast-check';
import { describe, it } from 'vitest';
import { chipMacCheck, EDGE_CASES, macCases } from '../support/mac-cases';
import { COMPARISON_MACS, MAIN_MACS } from '../support/mac-kernels';
import { MAC_VECTORS } from '../support/mac-vectors';

describe.each(MAIN_MACS)('the $mac MAC', (image) => {
  const check = chipMacCheck(image);

  it('is right, in range and constant time along many carry chains', () => {
    fc.assert(fc.property(macCases, check), { seed: 6, numRuns: 200, endOnFailure: true });
  });

  it('gives the vectors', () => MAC_VECTORS.forEach(check));
});

it.each(COMPARISON_MACS)('the MAC of $id is right and constant time at the edges', (image) => {
  [...EDGE_CASES, ...fc.sample(macCases, { seed: 7, numRuns: 2 })].forEach(chipMacCheck(image));
});
