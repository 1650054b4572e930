/** The kernels and the shortest KEM operation. The full tier does all operations. */
import { it } from 'vitest';
import { image, imagesByKernel } from '../support/assets';
import { expectToSurviveInterrupts } from '../support/interrupt-claim';

it.each([
  ...imagesByKernel('mac').map(({ id }) => [id, 'mac'] as const),
  ...imagesByKernel('keccak').map(({ id }) => [id, 'keccak'] as const),
  ['hs-bbear-eph', 'decaps'] as const,
])('%s %s survives an interrupt after every instruction', (id, op) => {
  expectToSurviveInterrupts(image(id), op);
});
