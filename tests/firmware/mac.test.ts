import fc from 'fast-check';
import { describe, it } from 'vitest';
import { HOSTS, imagesByKernel } from '../support/assets';
import {
  chipMacCheck,
  EDGE_CASES,
  expectMacResult,
  macCases,
  macInputs,
} from '../support/mac-cases';
import type { MacCase } from '../support/mac-cases';
import { MAC_VECTORS } from '../support/shared-vectors';

describe.each(imagesByKernel('mac'))('the $mac MAC', (image) => {
  const check = chipMacCheck(image);

  it('is right, in range and constant time at the edges', () => EDGE_CASES.forEach(check));

  it('is right, in range and constant time along carry chains', () => {
    fc.assert(fc.property(macCases, check), { seed: 2, numRuns: 15, endOnFailure: true });
  });
});

describe('the portable MAC', () => {
  const check = (macCase: MacCase): void =>
    expectMacResult(macCase, HOSTS[0].run('mac', macInputs(macCase)).r);

  it('is right and in range at the edges', () => EDGE_CASES.forEach(check));

  it('is right and in range along carry chains', () => {
    fc.assert(fc.property(macCases, check), { seed: 3, numRuns: 1000 });
  });

  it.skipIf(!MAC_VECTORS)('gives the shared vectors', () => MAC_VECTORS?.forEach(check));
});
