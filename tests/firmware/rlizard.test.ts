import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { concatBytes } from '@noble/hashes/utils.js';
import { describe, expect, it } from 'vitest';
import { toHex } from '../../web/core/base/bytes';
import { judgeRecords, RECORD_COUNT, recordInputs } from '../../web/core/run/kem/known-answers';
import { bytesFromSeed, exchangeFromSeed } from '../../web/core/run/kem/seed';
import { image, runOnChip } from '../support/assets';
import { auditCall, auditOperation } from '../support/audit';
import { expectCapsules, expectRlizardVectors, expectSame } from '../support/rlizard-cases';
import { JUST_TWO_BLOCKS, LATE_BLOCK, THREE_BLOCKS } from '../support/rlizard-cases';
import * as model from '../support/rlizard-model';
import { fromHex, type Runner } from '../support/shared-vectors';

const constantTime = image('rlizard-ct');
const { host } = constantTime;
const { scheme } = host;
const onHost: Runner = (op, inputs) => host.run(op, inputs);

const keys = model.keygen(bytesFromSeed('rlizard', 'keys', 32));
const ones = (bytes: number): Uint8Array => new Uint8Array(bytes).fill(0xff);

describe("RLizard's model", () => {
  it("gives the descriptor's digest of 100 records", () => {
    const records = recordInputs(scheme, RECORD_COUNT);
    const outputs = records.map(({ keygenCoins, encapsCoins }) => {
      const keygen = model.keygen(keygenCoins);
      const encaps = model.encaps(keygen.pk, encapsCoins);
      return { keygen, encaps, decaps: encaps };
    });
    expect(judgeRecords(records, outputs, '').digest).toBe(scheme.digests?.hundredRecords);
  });

  it('needs as many blocks as the searched coins claim', () => {
    const blocks = (coins: Uint8Array): number =>
      model.ephemeralSecret(model.deltaOf(coins)).blocks;
    expect([JUST_TWO_BLOCKS, THREE_BLOCKS].map(blocks)).toEqual([2, 3]);
  });
});

describe('RLizard on the host', () => {
  it('agrees with the model, and rejects a change at either end of each field', () => {
    const bits = scheme.fields.ct.flatMap(({ start, bytes }) => [
      8 * start,
      8 * (start + bytes - 1),
    ]);
    for (let n = 0; n < 12; n++) {
      const { keygenCoins: coins, encapsCoins } = exchangeFromSeed(scheme, `model-${n}`);
      const expected = model.keygen(coins);
      expectSame(host.run('keygen', { coins }), expected);
      expectCapsules(onHost, expected, encapsCoins, [bits[n % bits.length]]);
    }
  });

  it('reads one more block of draws after the last term of s', () => {
    const { pk, sk } = host.run('keygen', { coins: LATE_BLOCK.coins });
    const { ct, ss } = host.run('encaps', { pk, coins: LATE_BLOCK.encapsCoins });
    expect(toHex(sha256(concatBytes(pk, sk, ct, ss)))).toBe(LATE_BLOCK.digest);
  });

  it('takes a third block for r only when two are too few', () => {
    for (const coins of [JUST_TWO_BLOCKS, THREE_BLOCKS]) expectCapsules(onHost, keys, coins);
  });

  it('gives the vectors', () => expectRlizardVectors(onHost));
});

describe('rlizard-ct', () => {
  it('takes a third block for r, and is slower by no more than that', () => {
    const { cycles, outputs } = runOnChip(constantTime, 'encaps', {
      pk: keys.pk,
      coins: THREE_BLOCKS,
    });
    expectSame(outputs, model.encaps(keys.pk, THREE_BLOCKS));
    const extra = cycles - constantTime.recorded.encaps.cycles;
    expect(extra / constantTime.recorded.keccak.cycles).toBeCloseTo(1, 0);
  });

  it('encapsulates within 3.3 million cycles, and both capsule operations in a fixed time', () => {
    const { encaps, decaps } = constantTime.recorded;
    expect(encaps.cycles).toBeLessThanOrEqual(3_300_000);
    for (const { cycles, spread } of [encaps, decaps]) {
      expect([spread?.min, spread?.max]).toEqual([cycles, cycles]);
    }
  });

  it("compresses a block as @noble's SHA-512 does", () => {
    const swapWords = (bytes: Uint8Array): Uint8Array => bytes.map((_, i) => bytes[i ^ 7]);
    const initial = fromHex(
      '6a09e667f3bcc908bb67ae8584caa73b3c6ef372fe94f82ba54ff53a5f1d36f1' +
        '510e527fade682d19b05688c2b3e6c1f1f83d9abfb41bd6b5be0cd19137e2179',
    );
    for (const message of [new Uint8Array(111), ones(111), bytesFromSeed('sha', 'block', 111)]) {
      const block = Uint8Array.of(...message, 0x80, ...new Uint8Array(14), 0x03, 0x78);
      const audit = auditCall(constantTime.program, 'sha512_compress', [swapWords(initial), block]);
      expect(audit.breaches).toEqual([]);
      expect(swapWords(audit.contents[0])).toEqual(sha512(message));
    }
  });
});

describe.each([constantTime, image('rlizard-alg5')])('$id', (firmware) => {
  const termsOf = (at: (i: number) => model.Term): model.Term[] =>
    Array.from({ length: model.WEIGHT }, (_, i) => at(i));
  const EDGES = [0, 1, 7, 8, 15, 16, 511, 512, 513, 1008, 1016, 1022, 1023];

  it.each([
    {
      what: 'terms at every edge',
      a: [...new Uint16Array(bytesFromSeed('product', 'a', 2048).buffer)].map((x) => x % 1024),
      terms: termsOf((i) => [EDGES[i % EDGES.length], i % 3 ? 1 : -1]),
    },
    {
      what: 'the largest sums of low parts',
      a: Array<number>(model.DEGREE).fill(1023),
      terms: termsOf((i) => [i, -1]),
    },
  ])('multiplies with $what', ({ a, terms }) => {
    const key = (b: readonly number[]): Uint8Array =>
      model.bigEndian([...a, ...b].map((coefficient) => 64 * (coefficient & 1023)));
    const exponents = Uint16Array.from(terms, ([t, sign]) => (sign > 0 ? t : t + model.DEGREE));
    const { contents, breaches } = auditCall(firmware.program, 'subtract_key_product', [
      key(a),
      new Uint8Array(exponents.buffer),
    ]);
    expect(breaches).toEqual([]);
    expect(toHex(contents[0])).toBe(toHex(key(model.product(a, terms).map((as, i) => a[i] - as))));
  });

  it('stays inside its buffers with keys of all ones', () => {
    const inputs = { sk: ones(385), pk: ones(4096), ct: bytesFromSeed('malformed', 'ct', 2080) };
    const { outputs, breaches } = auditOperation(firmware, 'decaps', inputs);
    expect(breaches).toEqual([]);
    expectSame(outputs, model.decaps(inputs.sk, inputs.pk, inputs.ct));
  });
});
