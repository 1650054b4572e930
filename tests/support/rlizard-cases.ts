/** Checks of an RLizard implementation against the model, for the host and for the chip. */
import { expect } from 'vitest';
import { flipBits, toHex, toLittleEndian } from '../../web/core/bytes';
import type { Buffers, KemOperation } from '../../web/core/kem/operations';
import * as model from './rlizard-model';
import { readVectors } from './shared-vectors';

export type Runner = (op: KemOperation, inputs: Buffers) => Buffers;

type Hex<Name extends string> = Readonly<Record<Name, string>>;

export const RLIZARD_VECTORS = readVectors<{
  readonly records: readonly Hex<'coins' | 'pk' | 'sk' | 'encCoins' | 'ct' | 'ss'>[];
  readonly tampered: readonly (Hex<'note' | 'ct' | 'ss'> & { readonly record: number })[];
}>('rlizard.json');

/** Coins found by search: their first two blocks hold just 128 different positions, and 127. */
export const JUST_TWO_BLOCKS = toLittleEndian(70_670_494n, 32);
export const THREE_BLOCKS = toLittleEndian(225_735_164n, 32);

export const fromHex = (hex: string): Uint8Array => Uint8Array.from(Buffer.from(hex, 'hex'));

function hexOf(buffers: Buffers): Record<string, string> {
  return Object.fromEntries(Object.entries(buffers).map(([name, bytes]) => [name, toHex(bytes)]));
}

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

export function expectRlizardVectors(run: Runner): void {
  const { records = [], tampered = [] } = RLIZARD_VECTORS ?? {};
  expect(Math.min(records.length, tampered.length)).toBeGreaterThan(0);
  const runHex = (op: KemOperation, inputs: Hex<string>): Hex<string> =>
    hexOf(run(op, Object.fromEntries(Object.entries(inputs).map(([n, x]) => [n, fromHex(x)]))));
  for (const { coins, pk, sk, encCoins, ct, ss } of records) {
    expect(runHex('keygen', { coins })).toEqual({ pk, sk });
    expect(runHex('encaps', { pk, coins: encCoins })).toEqual({ ct, ss });
    expect(runHex('decaps', { sk, pk, ct })).toEqual({ ss });
  }
  for (const { record, note, ct, ss } of tampered) {
    const { pk, sk } = records[record];
    expect(runHex('decaps', { sk, pk, ct }), note).toEqual({ ss });
  }
}
