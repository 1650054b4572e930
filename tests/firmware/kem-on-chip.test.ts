/** Hostile inputs on the paper's images. The full tier does the others. */
import { describe, it } from 'vitest';
import { KEM_OPERATIONS } from '../../web/core/run/kem/operations';
import { PAPER } from '../support/assets';
import { expectToWithstandHostileInputs } from '../support/hostile-claim';

describe.each(PAPER)('$id', (image) => {
  it.each(KEM_OPERATIONS)(
    '%s answers hostile inputs rightly, and alike in all that can be observed',
    (op) => expectToWithstandHostileInputs(image, op),
  );
});
