import { it } from 'vitest';
import { KEM_OPERATIONS } from '../../web/core/kem/operations';
import { IMAGES, oneOfEach, PAPER } from '../support/assets';
import { expectToSurviveInterrupts } from '../support/interrupt-claim';

/**
 * A run costs ten times an ordinary one, so each KEM beside the paper's gets its quickest image.
 * The hybrid only joins two others.
 */
const OTHER_KEMS = oneOfEach(
  ({ host, noise }) => [host.scheme.family, noise],
  [...PAPER, ...IMAGES.toSorted((a, b) => a.recorded.decaps.cycles - b.recorded.decaps.cycles)],
).filter((image) => !PAPER.includes(image) && image.host.scheme.family !== 'hybrid');

it.each([
  ...PAPER.flatMap((image) => KEM_OPERATIONS.map((op) => ({ image, op }))),
  ...OTHER_KEMS.map((image) => ({ image, op: 'decaps' as const })),
])('$image.id $op survives an interrupt after every instruction', ({ image, op }) => {
  expectToSurviveInterrupts(image, op);
});
