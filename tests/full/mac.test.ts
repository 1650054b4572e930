import fc from 'fast-check';
import { describe, it } from 'vitest';
import { imagesByKernel } from '../support/assets';
import { chipMacCheck, macCases } from '../support/mac-cases';
import { MAC_VECTORS } from '../support/shared-vectors';

describe.each(imagesByKernel('mac'))('the $mac MAC', (image) => {
  const check = chipMacCheck(image);

  it('is right, in range and constant time along many carry chains', () => {
    fc.assert(fc.property(macCases, check), { seed: 6, numRuns: 200, endOnFailure: true });
  });

  it.skipIf(!MAC_VECTORS)('gives the shared vectors', () => MAC_VECTORS?.forEach(check));
});
