import { describe, expect, it } from 'vitest';
import { flipBits } from '../../web/core/base/bytes';
import { recordOperation } from '../../web/core/run/history/recording';
import { KEM_OPERATIONS } from '../../web/core/run/kem/operations';
import { sureErrorBits } from '../../web/core/schemes/threebears/outcome';
import { completeInputs } from '../../web/core/run/kem/seed';
import { finish } from '../../web/core/run/sliced';
import { protocolOnChip } from '../../web/core/schemes/threebears/views/protocol';
import { storyOf } from '../../web/core/schemes/threebears/views/protocol/story';
import { PAPER } from '../support/assets';
import { expectSoundThroughout, record } from '../support/protocol-view';

describe.each(PAPER)('the Protocol view of $id', (image) => {
  it.each(KEM_OPERATIONS)('follows %s', (op) => expectSoundThroughout(record(image.id, op)));

  it.each([
    { what: 'three sure errors', bits: sureErrorBits(image.host.scheme, 3) },
    { what: 'a flip in its vector', bits: [1009] },
  ])('follows a capsule with $what', ({ bits }) => {
    const { sk, ct } = completeInputs(image.host, 'decaps', 'tampered');
    expectSoundThroughout(finish(recordOperation(image, 'decaps', { sk, ct: flipBits(ct, bits) })));
  });
});

describe('the Protocol view without error correction', () => {
  it.each(['encaps', 'decaps'] as const)('follows %s, and tells of no code', (op) => {
    const run = record('hs-bbear-no-fec', op);
    expectSoundThroughout(run);
    const told = storyOf(run).steps.map(({ end }) => {
      const { sentence, plan } = protocolOnChip(run, end);
      return JSON.stringify([sentence, plan]);
    });
    expect(told.join()).toContain('the 256 nibbles');
    expect(told.join()).not.toMatch(/Melas|check bits|274 (bits|nibbles)|of 274\b/);
  });
});
