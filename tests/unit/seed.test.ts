/** Links depend on how a seed becomes inputs, so that is pinned against another SHAKE256. */
import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { fromLittleEndian } from '../../web/core/base/bytes';
import { bytesFromSeed, completeInputs, DEFAULT_SEED } from '../../web/core/run/kem/seed';
import { fromAligned, N } from '../../web/core/schemes/threebears/model/field';
import { BearsModel } from '../../web/core/schemes/threebears/model/threebears';
import { HOSTS } from '../support/assets';
import { refusal } from '../support/refusal';

const [host] = HOSTS;
const model = new BearsModel(host.scheme.parameters);

function shake(text: string, outputLength: number): Uint8Array {
  return Uint8Array.from(createHash('shake256', { outputLength }).update(text).digest());
}

it.each(['goldilocks', '', ' two words ', '熊🐻'])('derives every input from %j', (seed) => {
  const [sk, coins] = [shake(`keygen:${seed}`, 40), shake(`encaps:${seed}`, 32)];
  const pk = model.keygen(sk);
  expect(completeInputs(host, 'keygen', seed)).toEqual({ coins: sk });
  expect(completeInputs(host, 'encaps', seed)).toEqual({ pk, coins });
  expect(completeInputs(host, 'decaps', seed)).toEqual({ sk, ct: model.encaps(pk, coins).ct });
  expect(completeInputs(host, 'keccak', seed)).toEqual({ state: shake(`state:${seed}`, 200) });
  for (const name of ['r', 'a', 'b']) {
    expect(fromAligned(completeInputs(host, 'mac', seed)[name])).toBe(
      fromLittleEndian(shake(`${name}:${seed}`, 390)) % N,
    );
  }
});

it('keeps the default seed', () => expect(DEFAULT_SEED).toBe('goldilocks'));

it('makes later inputs from an earlier one that is given', () => {
  const sk = new Uint8Array(40).fill(7);
  const { ct } = model.encaps(model.keygen(sk), shake('encaps:x', 32));
  expect(completeInputs(host, 'decaps', 'x', { sk })).toEqual({ sk, ct });
});

it('takes a decomposed accent for the composed one', () => {
  expect(bytesFromSeed('e\u0301', 'keygen', 8)).toEqual(shake('keygen:\u00e9', 8));
});

it('takes 256 characters and no more', () => {
  expect(refusal(() => bytesFromSeed('x'.repeat(256), 'keygen', 8))).toBeUndefined();
  expect(refusal(() => bytesFromSeed('x'.repeat(257), 'keygen', 8))).toContain('too long');
});
