import { describe, expect, it } from 'vitest';
import { flipBits } from '../../web/core/base/bytes';
import { resolveSubject } from '../../web/core/run/resolve';
import { imageSubject, type Subject } from '../../web/core/run/subject';
import { image, LIBRARY } from '../support/assets';
import { patchedElf } from '../support/patch';

const resolve = (subject: Subject) => resolveSubject(subject, LIBRARY);

describe('a file that names no scheme', () => {
  it.each(['ml-kem-512', 'rlizard-ct', 'x25519', 'hybrid-shared', 'hs-bbear'])(
    'is known by the phases of %s',
    async (id) => {
      // Other flash makes it no copy of the image. `main` only idles, so it is not missed.
      const bytes = patchedElf(image(id), 'main', 'break');
      const source = await resolve({ origin: { kind: 'file', name: 'own.elf', bytes }, seed: '' });
      expect([source.host.scheme.name, source.schemeGuessed, source.image]).toEqual([
        image(id).scheme,
        true,
        undefined,
      ]);
    },
  );
});

it('takes the name of an entry point, without arguments, for its operation', async () => {
  const byName = await resolve({ ...imageSubject('rlizard-ct'), function: 'crypto_kem_dec' });
  expect(byName.call).toEqual((await resolve(imageSubject('rlizard-ct', 'decaps'))).call);
  expect(byName.call?.eeprom).toHaveLength(byName.host.scheme.bytes.pk);
});

it('leaves Alice her own key when another crosses the wire, but not outside an exchange', async () => {
  const subject = imageSubject('rlizard-ct', 'decaps');
  const own = (await resolve(subject)).call!.eeprom!;
  const given = { pk: flipBits(own, [300]) };
  expect((await resolve({ ...subject, given })).call?.eeprom).toEqual(given.pk);
  expect((await resolve({ ...subject, given, flips: { pk: [], ct: [] } })).call?.eeprom).toEqual(
    own,
  );
});

it.each<[object, string]>([
  [{ scheme: 'mamabear' }, 'hs-bbear is babybear, not mamabear'],
  [{ seed: 7 }, '"seed"'],
  [{ op: 'mac', function: 'f' }, 'not both'],
  [{ args: ['public:1'] }, 'needs --function'],
  [{ function: 'main', args: ['16'] }, 'must be secret:N'],
  [{ origin: { kind: 'file', name: 'gone.elf' } }, 'is not open'],
])('refuses %j', async (change, message) => {
  await expect(resolve({ ...imageSubject('hs-bbear'), ...change })).rejects.toThrow(message);
});
