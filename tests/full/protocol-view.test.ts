import { describe, it } from 'vitest';
import { flipBits } from '../../web/core/bytes';
import { Recorder } from '../../web/core/history/recording';
import { KEM_OPERATIONS } from '../../web/core/kem/operations';
import { sureErrorBits } from '../../web/core/kem/outcome';
import { completeInputs } from '../../web/core/kem/seed';
import { PAPER } from '../support/assets';
import { expectSoundThroughout, record } from '../support/protocol-view';

describe.each(PAPER)('the Protocol view of $id', (image) => {
  it.each(KEM_OPERATIONS)('follows %s', (op) => expectSoundThroughout(record(image.id, op)));

  it.each([
    { what: 'three sure errors', bits: sureErrorBits(image.host.scheme, 3) },
    { what: 'a flip in its vector', bits: [1009] },
  ])('follows a capsule with $what', ({ bits }) => {
    const { sk, ct } = completeInputs(image.host, 'decaps', 'tampered');
    expectSoundThroughout(new Recorder(image, 'decaps', { sk, ct: flipBits(ct, bits) }).finish());
  });
});
