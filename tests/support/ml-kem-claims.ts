/** The tests that each of ML-KEM's parameter sets must pass. */
import { expect, it } from 'vitest';
import { flipBits } from '../../web/core/base/bytes';
import { explainExchange } from '../../web/core/run/kem/explain-exchange';
import { runExchange } from '../../web/core/run/kem/exchange';
import type { HostAnswer } from '../../web/core/run/kem/host';
import { KEM_OPERATIONS, type Buffers, type KemOperation } from '../../web/core/run/kem/operations';
import { bytesFromSeed, exchangeFromSeed } from '../../web/core/run/kem/seed';
import { image, runOnChip } from './assets';
import { nobleExchange, withValue, type MlKemSet } from './ml-kem-sets';
import { hexOf, readVectors } from './shared-vectors';

type Runner = (op: KemOperation, inputs: Buffers) => HostAnswer;

/** Cycles, and bytes of RAM. */
const TARGETS = {
  'ml-kem-512': { keygen: 3_500_000, encaps: 4_300_000, decaps: 4_800_000, ram: 2500 },
  'ml-kem-768': { keygen: 3_900_000, encaps: 4_200_000, decaps: 5_200_000, ram: 2500 },
  'ml-kem-1024': { keygen: 6_200_000, encaps: 6_500_000, decaps: 7_900_000, ram: 3100 },
};

function expectAnswer(found: HostAnswer, status: number, outputs: Buffers): void {
  expect([found.status, hexOf(found.outputs)]).toEqual([status, hexOf(outputs)]);
}

/** `seeds` is how many to try beside the slow one, unless ML_KEM_SEEDS says. */
export function testAnswers(set: MlKemSet, run: Runner, seeds: number): void {
  const { id, k, noble, slowSeed } = set;
  const { scheme } = image(id).host;
  const usual = exchangeFromSeed(scheme, 'keys');
  const [{ pk, sk, ct }, coins] = [nobleExchange(set, usual), usual.encapsCoins];
  const [last, vectorBytes] = [256 * k - 1, 384 * k];

  it('agrees with @noble/post-quantum, also on tampered capsules', () => {
    for (const seed of [
      slowSeed,
      ...Array.from({ length: Number(process.env.ML_KEM_SEEDS ?? seeds) }, (_, n) => `noble-${n}`),
    ]) {
      const { keygenCoins, encapsCoins } = exchangeFromSeed(scheme, seed);
      const { pk, sk, ct, ss } = nobleExchange(set, { keygenCoins, encapsCoins });
      expectAnswer(run('keygen', { coins: keygenCoins }), 0, { pk, sk });
      expectAnswer(run('encaps', { pk, coins: encapsCoins }), 0, { ct, ss });
      expectAnswer(run('decaps', { sk, ct }), 0, { ss });
      const [bit] = new Uint16Array(bytesFromSeed(seed, 'bit', 2).buffer);
      const tampered = flipBits(ct, [bit % (8 * ct.length)]);
      expectAnswer(run('decaps', { sk, ct: tampered }), 0, { ss: noble.decapsulate(tampered, sk) });
    }
  });

  it('compares each polynomial of the capsule to its last byte', () => {
    for (const { start, bytes, unit } of scheme.fields.ct) {
      const tampered = flipBits(ct, [8 * (start + bytes) - unit.bits]);
      expectAnswer(run('decaps', { sk, ct: tampered }), 0, { ss: noble.decapsulate(tampered, sk) });
    }
  });

  it('refuses a public key with a value of q or more, and takes q − 1', () => {
    const zeros = { ct: new Uint8Array(ct.length), ss: new Uint8Array(32) };
    for (const index of [0, 1, 255, 256, last - 1, last]) {
      for (const value of [3329, 4095]) {
        const bad = withValue(pk, index, value);
        expect(() => noble.encapsulate(bad, coins)).toThrow();
        expectAnswer(run('encaps', { pk: bad, coins }), -1, zeros);
      }
    }
    const edge = withValue(withValue(pk, 0, 3328), last, 3328);
    const { cipherText, sharedSecret } = noble.encapsulate(edge, coins);
    expectAnswer(run('encaps', { pk: edge, coins }), 0, { ct: cipherText, ss: sharedSecret });
  });

  it('refuses a private key whose public key or hash was changed', () => {
    for (const byte of [vectorBytes, sk.length - 33]) {
      const bad = flipBits(sk, [8 * byte]);
      expect(() => noble.decapsulate(ct, bad)).toThrow();
      expectAnswer(run('decaps', { sk: bad, ct }), -1, { ss: new Uint8Array(32) });
    }
  });

  it('takes an unreduced secret vector modulo q, with a capsule of all ones', () => {
    const odd = {
      sk: sk.slice().fill(0xff, 0, vectorBytes),
      ct: new Uint8Array(ct.length).fill(0xff),
    };
    expectAnswer(run('decaps', odd), 0, { ss: noble.decapsulate(odd.ct, odd.sk) });
  });

  const vectors = readVectors<Record<string, Record<string, string>[]>>(`${id}.json`);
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
}

export function testImage(set: MlKemSet, seeds: number): void {
  const firmware = image(set.id);
  const { scheme } = firmware.host;
  const onChip = (op: KemOperation, inputs: Buffers) => runOnChip(firmware, op, inputs);
  testAnswers(set, onChip, seeds);

  it('meets its targets on the median seed, and on a slow one that the spread includes', async () => {
    const targets = TARGETS[set.id];
    const results = await runExchange(exchangeFromSeed(scheme, set.slowSeed), onChip);
    for (const op of KEM_OPERATIONS) {
      const { spread, stackBytes } = firmware.recorded[op] ?? {};
      const { median = Infinity, max = Infinity } = spread ?? {};
      expect(results[op]).toMatchObject({ cycles: max, stackBytes });
      expect(max).toBeGreaterThan(median + 50_000);
      expect(max).toBeLessThan(targets[op]);
      expect(results[op]?.ramBytes).toBeLessThanOrEqual(targets.ram);
    }
    expect(firmware.program.flashBytes).toBeLessThanOrEqual(32 * 1024);
  });

  it.each([
    [0, "read all of Bob's message correctly"],
    [1, 'misread 1 bit'],
  ])('tells what suggested flip %i did to the message', async (index, words) => {
    const flips = scheme.story.suggested?.flips[index].bits;
    const exchange = { ...exchangeFromSeed(scheme, 'story'), ct: { flips } };
    const results = await runExchange(exchange, onChip);
    expect(explainExchange(firmware.host, exchange, results)?.why).toContain(words);
  });
}
