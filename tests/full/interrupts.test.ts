/** A run with an interrupt after every instruction costs ten times an ordinary one. */
import { describe } from 'vitest';
import { KEM_OPERATIONS } from '../../web/core/run/kem/operations';
import { IMAGES } from '../support/assets';
import { expectToSurviveInterrupts, interruptedCase } from '../support/interrupt-claim';
import { checkWhatChanged } from '../support/passed-record';

describe('survives an interrupt after every instruction', () => {
  checkWhatChanged(
    'interrupts',
    ['support/interrupt-claim.ts', 'support/interrupts.ts'],
    IMAGES.flatMap((image) =>
      KEM_OPERATIONS.map((op) => ({
        image,
        name: op,
        data: interruptedCase(image, op),
        run: () => expectToSurviveInterrupts(image, op),
      })),
    ),
  );
});
