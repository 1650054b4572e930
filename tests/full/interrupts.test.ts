import { describe, it } from 'vitest';
import { OPERATIONS } from '../../web/core/kem/operations';
import { IMAGES } from '../support/assets';
import { expectToSurviveInterrupts } from '../support/interrupt-claim';

describe.each(IMAGES)('$id', (image) => {
  it.each(OPERATIONS)('%s survives an interrupt after every instruction', (op) => {
    expectToSurviveInterrupts(image, op);
  });
});
