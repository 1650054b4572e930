/** Checks of an RLizard implementation against the model, for the host and for the chip. */
import { expect } from 'vitest';
import { flipBits, toLittleEndian } from '../../web/core/base/bytes';
import type { Buffers } from '../../web/core/run/kem/operations';
import * as model from './rlizard-model';
import { expectVectors, fromHex, hexOf, readVectors, vector } from './shared-vectors';
import type { Hex, Runner, VectorSet } from './shared-vectors';

/** Coins found by search: their first two blocks hold just 128 different positions, and 127. */
export const JUST_TWO_BLOCKS = toLittleEndian(70_670_494n, 32);
export const THREE_BLOCKS = toLittleEndian(225_735_164n, 32);

/** With these coins the 128th term of s ends a block of draws, and one more block is read. */
export const LATE_BLOCK = {
  coins: fromHex('46f6f9a1ccd8a1a8249e51d22a6a1114853d5afff48a314320b1200588344ece'),
  encapsCoins: fromHex('b34df80d499c257fc2b0077dbb715eca32eb73057f9e9fdaa72b20598385f84c'),
  /** SHA-256 of pk ‖ sk ‖ ct ‖ ss, which the submission's C gives on the same random stream. */
  digest: 'bf1c19d52586e7ddeff8d32f7387d4f4340dc6a98138c9e1a92183194d6a8f34',
};

export function expectSame(found: Buffers, expected: Buffers, what?: string): void {
  expect(hexOf(found), what).toEqual(hexOf(expected));
}

/** Makes a capsule and opens it, and then opens it with each of `bits` flipped. */
export function expectCapsules(
  run: Runner,
  { pk, sk }: Buffers,
  coins: Uint8Array,
  bits: readonly number[] = [],
): void {
  const { ct, ss } = model.encaps(pk, coins);
  expectSame(run('encaps', { pk, coins }), { ct, ss });
  expectSame(run('decaps', { sk, pk, ct }), { ss });
  for (const bit of bits) {
    const tampered = flipBits(ct, [bit]);
    const decoy = model.decaps(sk, pk, tampered);
    expect(decoy.ss).not.toEqual(ss);
    expectSame(run('decaps', { sk, pk, ct: tampered }), decoy, `bit ${bit}`);
  }
}

const FILE = readVectors<{
  readonly records: readonly Hex<'coins' | 'pk' | 'sk' | 'encCoins' | 'ct' | 'ss'>[];
  readonly tampered: readonly (Hex<'note' | 'ct' | 'ss'> & { readonly record: number })[];
}>('rlizard.json');

/** The file's first two records, and each one's capsule with a bit flipped. */
function regenerateVectors(): VectorSet['regenerated'] {
  const counting = (from: number): Uint8Array =>
    Uint8Array.from({ length: 32 }, (_, i) => from + i);
  const records = [
    { coins: counting(0), encapsCoins: counting(32), flip: 8 * 1024 },
    { ...LATE_BLOCK, flip: 8 * 2080 - 1 },
  ].map((record) => {
    const { pk, sk } = model.keygen(record.coins);
    return { ...record, pk, sk, ct: model.encaps(pk, record.encapsCoins).ct };
  });
  return [
    ...records.flatMap(({ coins, encapsCoins, pk, sk, ct }) => [
      vector('keygen', { coins }),
      vector('encaps', { pk, coins: encapsCoins }),
      vector('decaps', { sk, pk, ct }),
    ]),
    ...records.map(({ sk, pk, ct, flip }) =>
      vector('decaps', { sk, pk, ct: flipBits(ct, [flip]) }),
    ),
  ];
}

export function expectRlizardVectors(run: Runner): void {
  const { records = [], tampered = [] } = FILE ?? {};
  const inFile = [
    ...records.flatMap(({ coins, pk, sk, encCoins, ct, ss }, i): VectorSet['inFile'] => [
      { what: `record ${i}`, op: 'keygen', inputs: { coins }, outputs: { pk, sk } },
      { what: `record ${i}`, op: 'encaps', inputs: { pk, coins: encCoins }, outputs: { ct, ss } },
      { what: `record ${i}`, op: 'decaps', inputs: { sk, pk, ct }, outputs: { ss } },
    ]),
    ...tampered.map(({ record, note, ct, ss }) => {
      const { pk, sk } = records[record];
      return { what: note, op: 'decaps' as const, inputs: { sk, pk, ct }, outputs: { ss } };
    }),
  ];
  const digest = '7e47c1ebb51f84fae731eb24604910f80d4f0fb9f22b7641b9e0614e2af59c4c';
  expectVectors({ regenerated: regenerateVectors(), digest, inFile }, run);
}
