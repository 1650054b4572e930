import { keccakP } from '@noble/hashes/sha3.js';
import { describe, expect, it } from 'vitest';
import { flipBits } from '../../web/core/base/bytes';
import { bytesFromSeed } from '../../web/core/run/kem/seed';
import { HOSTS, imagesByKernel } from '../support/assets';
import { auditOperation } from '../support/audit';

const STATES = [
  new Uint8Array(200),
  new Uint8Array(200).fill(0xff),
  ...[0, 63, 64, 1599].map((bit) => flipBits(new Uint8Array(200), [bit])),
  ...['a', 'b', 'c', 'd'].map((seed) => bytesFromSeed(seed, 'state', 200)),
];

const PERMUTED = STATES.map((state) => {
  const copy = state.slice();
  keccakP(new Uint32Array(copy.buffer));
  return copy;
});

describe.each(imagesByKernel('keccak'))('the $keccak Keccak-f[1600]', (image) => {
  it("agrees with noble's, in constant time and keeping the calling convention", () => {
    const audits = STATES.map((state) => auditOperation(image, 'keccak', { state }));
    expect(audits.map(({ outputs }) => outputs.state)).toEqual(PERMUTED);
    for (const audit of audits) expect(audit).toMatchObject({ path: audits[0].path, breaches: [] });
  });
});

it("the portable Keccak-f[1600] agrees with noble's", () => {
  expect(STATES.map((state) => HOSTS[0].run('keccak', { state }).state)).toEqual(PERMUTED);
});
