import { shake128 } from '@noble/hashes/sha3.js';
import { ml_kem512 as noble } from '@noble/post-quantum/ml-kem.js';
import { describe, expect, it } from 'vitest';
import { flipBits, toHex } from '../../web/core/base/bytes';
import { explainExchange } from '../../web/core/run/kem/explain-exchange';
import { runExchange } from '../../web/core/run/kem/exchange';
import type { HostAnswer } from '../../web/core/run/kem/host';
import { judgeRecords, RECORD_COUNT, recordInputs } from '../../web/core/run/kem/known-answers';
import { KEM_OPERATIONS, type Buffers, type KemOperation } from '../../web/core/run/kem/operations';
import { bytesFromSeed, exchangeFromSeed } from '../../web/core/run/kem/seed';
import { image, runOnChip } from '../support/assets';
import { hexOf, readVectors } from '../support/shared-vectors';

const firmware = image('ml-kem-512');
const { scheme } = firmware.host;

type Runner = (op: KemOperation, inputs: Buffers) => HostAnswer;
const onHost: Runner = (op, inputs) => firmware.host.call(op, inputs);
const onChip: Runner = (op, inputs) => runOnChip(firmware, op, inputs);

/** Its matrix needs a fourth block of SHAKE128 for one entry. */
const SLOW_SEED = 'spread-26';

function expectAnswer(found: HostAnswer, status: number, outputs: Buffers): void {
  expect([found.status, hexOf(found.outputs)]).toEqual([status, hexOf(outputs)]);
}

function nobleExchange(keygenCoins: Uint8Array, encapsCoins: Uint8Array): Buffers {
  const { publicKey: pk, secretKey: sk } = noble.keygen(keygenCoins);
  const { cipherText: ct, sharedSecret: ss } = noble.encapsulate(pk, encapsCoins);
  return { pk, sk, ct, ss };
}

/** Sets 12-bit value number `index`. */
function withValue(key: Uint8Array, index: number, value: number): Uint8Array {
  const copy = key.slice();
  const [view, at, shift] = [new DataView(copy.buffer), (3 * index) >> 1, 4 * (index % 2)];
  view.setUint16(at, (view.getUint16(at, true) & ~(0xfff << shift)) | (value << shift), true);
  return copy;
}

describe.each([
  { where: 'the host', run: onHost, seeds: 60 },
  { where: 'the chip', run: onChip, seeds: 1 },
])('ML-KEM-512 on $where', ({ run, seeds }) => {
  const { keygenCoins, encapsCoins: coins } = exchangeFromSeed(scheme, 'keys');
  const { pk, sk, ct } = nobleExchange(keygenCoins, coins);

  it('agrees with @noble/post-quantum, also on tampered capsules', () => {
    for (const seed of [SLOW_SEED, ...Array.from({ length: seeds }, (_, n) => `noble-${n}`)]) {
      const { keygenCoins, encapsCoins } = exchangeFromSeed(scheme, seed);
      const { pk, sk, ct, ss } = nobleExchange(keygenCoins, encapsCoins);
      expectAnswer(run('keygen', { coins: keygenCoins }), 0, { pk, sk });
      expectAnswer(run('encaps', { pk, coins: encapsCoins }), 0, { ct, ss });
      expectAnswer(run('decaps', { sk, ct }), 0, { ss });
      const [bit] = new Uint16Array(bytesFromSeed(seed, 'bit', 2).buffer);
      const tampered = flipBits(ct, [bit % (8 * ct.length)]);
      expectAnswer(run('decaps', { sk, ct: tampered }), 0, { ss: noble.decapsulate(tampered, sk) });
    }
  });

  it('compares each polynomial of the capsule to its last byte', () => {
    for (const { start, bytes } of scheme.fields.ct) {
      const tampered = flipBits(ct, [8 * (start + bytes) - (bytes === 128 ? 4 : 10)]);
      expectAnswer(run('decaps', { sk, ct: tampered }), 0, { ss: noble.decapsulate(tampered, sk) });
    }
  });

  it('refuses a public key with a value of q or more, and takes q − 1', () => {
    const zeros = { ct: new Uint8Array(768), ss: new Uint8Array(32) };
    for (const index of [0, 1, 255, 256, 510, 511]) {
      for (const value of [3329, 4095]) {
        const bad = withValue(pk, index, value);
        expect(() => noble.encapsulate(bad, coins)).toThrow();
        expectAnswer(run('encaps', { pk: bad, coins }), -1, zeros);
      }
    }
    const edge = withValue(withValue(pk, 0, 3328), 511, 3328);
    const { cipherText, sharedSecret } = noble.encapsulate(edge, coins);
    expectAnswer(run('encaps', { pk: edge, coins }), 0, { ct: cipherText, ss: sharedSecret });
  });

  it('refuses a private key whose public key or hash was changed', () => {
    for (const byte of [768, 1599]) {
      const bad = flipBits(sk, [8 * byte]);
      expect(() => noble.decapsulate(ct, bad)).toThrow();
      expectAnswer(run('decaps', { sk: bad, ct }), -1, { ss: new Uint8Array(32) });
    }
  });

  it('takes an unreduced secret vector modulo q, with a capsule of all ones', () => {
    const odd = { sk: sk.slice().fill(0xff, 0, 768), ct: new Uint8Array(768).fill(0xff) };
    expectAnswer(run('decaps', odd), 0, { ss: noble.decapsulate(odd.ct, odd.sk) });
  });

  const vectors = readVectors<Record<string, Record<string, string>[]>>('ml-kem-512.json');
  it.runIf(vectors)("passes NIST's vectors", () => {
    const bytes = (hex: string): Uint8Array => Buffer.from(hex, 'hex');
    const { keyGen = [], encaps = [], decaps = [] } = vectors ?? {};
    expect(Math.min(keyGen.length, encaps.length, decaps.length)).toBeGreaterThan(0);
    for (const { d, z, ek, dk } of keyGen) {
      expectAnswer(run('keygen', { coins: bytes(d + z) }), 0, { pk: bytes(ek), sk: bytes(dk) });
    }
    for (const { ek, m, c, k } of encaps) {
      const found = run('encaps', { pk: bytes(ek), coins: bytes(m) });
      expectAnswer(found, 0, { ct: bytes(c), ss: bytes(k) });
    }
    for (const { dk, c, k } of decaps) {
      expectAnswer(run('decaps', { sk: bytes(dk), ct: bytes(c) }), 0, { ss: bytes(k) });
    }
  });
});

describe('ML-KEM-512', () => {
  // NIST's inputs cannot be regenerated. These follow C2SP's accumulated vectors, for final FIPS 203.
  it('gives the published digest of 100 exchanges and random capsules on the host', () => {
    const [stream, answers] = [shake128.create(), shake128.create()];
    for (let n = 0; n < 100; n++) {
      const { pk, sk } = onHost('keygen', { coins: stream.xof(64) }).outputs;
      const { ct, ss } = onHost('encaps', { pk, coins: stream.xof(32) }).outputs;
      expectAnswer(onHost('decaps', { sk, ct }), 0, { ss });
      const decoy = onHost('decaps', { sk, ct: stream.xof(ct.length) }).outputs.ss;
      for (const bytes of [pk, sk, ct, ss, decoy]) answers.update(bytes);
    }
    expect(toHex(answers.xof(32))).toBe(
      '449120c6e320ef3e9fbfa2316e5f2d2e1e6dd37d8ff5d086d5d2db7d42aff0a1',
    );
  });

  it('has the digest that @noble/post-quantum gives', () => {
    const records = recordInputs(scheme, RECORD_COUNT);
    const outputs = records.map(({ keygenCoins, encapsCoins }) => {
      const all = nobleExchange(keygenCoins, encapsCoins);
      return { keygen: all, encaps: all, decaps: all };
    });
    expect(judgeRecords(records, outputs, '').digest).toBe(scheme.digests?.hundredRecords);
  });

  it('meets its targets on a slow seed, which the recorded spread includes', async () => {
    const targets = { keygen: 3_500_000, encaps: 4_300_000, decaps: 4_800_000 };
    const results = await runExchange(exchangeFromSeed(scheme, SLOW_SEED), (op, inputs) =>
      runOnChip(firmware, op, inputs),
    );
    for (const op of KEM_OPERATIONS) {
      const { spread, stackBytes } = firmware.recorded[op] ?? {};
      expect(results[op]).toMatchObject({ cycles: spread?.max, stackBytes });
      expect(results[op]?.cycles).toBeGreaterThan((spread?.median ?? Infinity) + 50_000);
      expect(results[op]?.cycles).toBeLessThan(targets[op]);
      expect(results[op]?.ramBytes).toBeLessThanOrEqual(2500);
    }
    expect(firmware.program.flashBytes).toBeLessThanOrEqual(32 * 1024);
  });

  it.each([
    [0, "read all of Bob's message correctly"],
    [1, 'misread 1 bit'],
  ])('tells what suggested flip %i did to the message', async (index, words) => {
    const flips = scheme.story.suggested?.flips[index].bits;
    const results = await runExchange(
      { ...exchangeFromSeed(scheme, 'story'), ct: { flips } },
      (op, inputs) => runOnChip(firmware, op, inputs),
    );
    expect(explainExchange(scheme, results)?.why).toContain(words);
  });
});
