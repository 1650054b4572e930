import { describe, it } from 'vitest';
import { IMAGES } from '../support/assets';
import { expectToSurviveInterrupts } from '../support/interrupt-claim';

describe.each(IMAGES)('$id', (image) => {
  it.each(image.host.scheme.operations)(
    '%s survives an interrupt after every instruction',
    (op) => {
      expectToSurviveInterrupts(image, op);
    },
  );
});
