import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flipBits, toHex } from '../../web/core/base/bytes';
import { encapsCoins, keygenCoins } from '../../web/core/run/kem/seed';
import { ELEMENT_BYTES, N } from '../../web/core/schemes/threebears/model/field';
import { WORD_BITS } from '../../web/core/schemes/threebears/model/melas';
import {
  BearsModel,
  MATRIX_SEED_BYTES,
  Purpose,
} from '../../web/core/schemes/threebears/model/threebears';
import { BEARS_HOSTS } from '../support/assets';
import { kemCases, withElement, withErrors } from '../support/kem-cases';

describe.each(BEARS_HOSTS.map((host) => [host.scheme.name, host] as const))('%s', (_, host) => {
  const { scheme } = host;
  const { cca } = scheme.parameters;
  const model = new BearsModel(scheme.parameters);
  const [sk, coins] = [keygenCoins(scheme, 'host'), encapsCoins(scheme, 'host')];
  const pk = model.keygen(sk);
  const { ct, ss } = model.encaps(pk, coins);
  const open = (capsule: Uint8Array): string => toHex(host.run('decaps', { sk, ct: capsule }).ss);

  const rejectionKey = model.hash(Purpose.Keygen, 40, sk, Uint8Array.of(0xff));
  const rejection = (capsule: Uint8Array): string =>
    toHex(model.hash(Purpose.Reject, 32, rejectionKey, capsule));
  const expectHandled = (errors: number[]): void => {
    const capsule = withErrors(ct, errors);
    expect(open(capsule), `bits ${errors.join()}`).toBe(cca ? rejection(capsule) : toHex(ss));
  };

  it.each(kemCases(scheme).filter(({ expected }) => expected))(
    '$op agrees with the model for $what',
    ({ op, inputs, expected }) => expect(host.run(op, inputs)).toEqual(expected),
  );

  it(`${cca ? 'rejects' : 'corrects'} every single error`, () => {
    for (let bit = 0; bit < model.wordBits; bit++) expectHandled([bit]);
  });

  it.skipIf(cca)('corrects double errors', () => {
    const pair = fc.uniqueArray(fc.nat(WORD_BITS - 1), { minLength: 2, maxLength: 2 });
    fc.assert(fc.property(pair, expectHandled), { seed: 1, numRuns: 1000 });
  });

  it('gives another secret for three errors', () => {
    expect(open(withErrors(ct, [1, 2, 3]))).not.toBe(toHex(ss));
  });

  // A low bit changes no message, so only the comparison of that very byte can catch it.
  it.runIf(cca)('rejects a change at either end of each half of B, and of the nibbles', () => {
    const starts = Array.from({ length: 2 * scheme.parameters.dimension + 1 }, (_, i) => 195 * i);
    for (const byte of [...starts, ...starts.slice(1).map((start) => start - 1), ct.length - 1]) {
      const capsule = flipBits(ct, [8 * byte]);
      expect(open(capsule), `byte ${byte}`).toBe(rejection(capsule));
    }
  });

  it.each([
    ['N', N],
    ['all ones', (1n << BigInt(8 * ELEMENT_BYTES)) - 1n],
  ])('reads a public key element of %s as its residue', (_, value) => {
    const encaps = (element: bigint) =>
      host.run('encaps', { pk: withElement(pk, MATRIX_SEED_BYTES, element), coins });
    expect(encaps(value)).toEqual(encaps(value - N));
  });
});
