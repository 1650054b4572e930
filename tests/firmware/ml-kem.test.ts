import { shake128 } from '@noble/hashes/sha3.js';
import { describe, expect, it } from 'vitest';
import { toHex } from '../../web/core/base/bytes';
import { image } from '../support/assets';
import { testAnswers, testImage } from '../support/ml-kem-claims';
import { digestsOf, ML_KEM_SETS, nobleExchange } from '../support/ml-kem-sets';

describe.each(ML_KEM_SETS)('$id on the host', (set) => {
  const { host } = image(set.id);
  testAnswers(set, (op, inputs) => host.call(op, inputs), set.k === 2 ? 60 : 10);

  it('has the digests that @noble/post-quantum gives', () => {
    expect(host.scheme.digests).toEqual(
      digestsOf(host.scheme, (coins) => nobleExchange(set, coins)),
    );
  });
});

// The larger images are in tests/full.
describe('ml-kem-512 on the chip', () => testImage(ML_KEM_SETS[0], 1));

// NIST's inputs cannot be regenerated. These follow C2SP's accumulated vectors, for final FIPS 203.
it('gives the published digest of 100 exchanges and random capsules of ML-KEM-512', () => {
  const { host } = image('ml-kem-512');
  const [stream, answers] = [shake128.create(), shake128.create()];
  for (let n = 0; n < 100; n++) {
    const { pk, sk } = host.run('keygen', { coins: stream.xof(64) });
    const { ct, ss } = host.run('encaps', { pk, coins: stream.xof(32) });
    expect(host.call('decaps', { sk, ct })).toMatchObject({ status: 0, outputs: { ss } });
    const decoy = host.run('decaps', { sk, ct: stream.xof(ct.length) }).ss;
    for (const bytes of [pk, sk, ct, ss, decoy]) answers.update(bytes);
  }
  expect(toHex(answers.xof(32))).toBe(
    '449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1',
  );
});
