/** The fast images' own routines against BigInt, at inputs that no seed gives, and their costs. */
import { shake256 } from '@noble/hashes/sha3.js';
import { describe, expect, it } from 'vitest';
import { flipBits, fromLittleEndian, toLittleEndian } from '../../web/core/base/bytes';
import {
  DIGITS,
  ELEMENT_BYTES,
  LAMBDA,
  N,
  reduce,
  star,
} from '../../web/core/schemes/threebears/model/field';
import { melasEncode, WORD_BITS } from '../../web/core/schemes/threebears/model/melas';
import { image, IMAGES, type Image } from '../support/assets';
import { auditCall } from '../support/audit';

const WIDE_BYTES = 400;
const SUM_BYTES = 24 * 27;
const WORD_BYTES = 35;
const ALL_ONES = LAMBDA * LAMBDA - 1n;

const randomBytes = (seed: number, length: number): Uint8Array =>
  shake256(Uint8Array.of(seed), { dkLen: length });

/** Calls routines, and checks that each keeps the convention and always takes the same path. */
function callerOf({ program }: Image): (symbol: string, ...args: Uint8Array[]) => Uint8Array {
  const paths = new Map<string, unknown>();
  return (symbol, ...args) => {
    const { contents, breaches, path } = auditCall(program, symbol, args);
    expect(breaches, symbol).toEqual([]);
    expect(contents.slice(2), symbol).toEqual(args.slice(2));
    expect(path, symbol).toEqual(paths.get(symbol) ?? path);
    paths.set(symbol, path);
    return contents[0];
  };
}

describe.each([
  { id: 'fast-bbear', largest: 2, windows: DIGITS / 2, maxCycles: 275_000 },
  { id: 'fast-mbear', largest: 1, windows: DIGITS / 3, maxCycles: 215_000 },
])('the noise product of $id', ({ id, largest, windows, maxCycles }) => {
  const call = callerOf(image(id));
  const digitsOf = (digit: (k: number) => number): Int8Array =>
    Int8Array.from({ length: DIGITS }, (_, k) => digit(k));
  const valueOf = (digits: Int8Array): bigint =>
    digits.reduceRight((sum, digit) => (sum << 10n) + BigInt(digit), 0n);
  const wide = (value: bigint): Uint8Array => toLittleEndian(value, WIDE_BYTES);
  const windowsOf = (digits: Int8Array): Uint8Array =>
    call('noise_to_windows', new Uint8Array(windows), new Uint8Array(digits.buffer));
  const emptySum = (): Uint8Array => call('sum_clear', randomBytes(0, SUM_BYTES));
  const reduced = (sum: Uint8Array): bigint =>
    fromLittleEndian(call('sum_reduce', new Uint8Array(ELEMENT_BYTES), sum));

  const random = randomBytes(1, DIGITS);
  const noises = {
    'all largest': digitsOf(() => largest),
    'all least': digitsOf(() => -largest),
    'all zero': digitsOf(() => 0),
    alternating: digitsOf((k) => (k % 2 ? largest : -largest)),
    '−1 at the bottom': digitsOf((k) => -Number(k === 0)),
    random: digitsOf((k) => (random[k] % (2 * largest + 1)) - largest),
  };
  const operands = {
    '0': 0n,
    '1': 1n,
    'λ − 1': LAMBDA - 1n,
    'λ² − λ': ALL_ONES - (LAMBDA - 1n),
    'N − 1': N - 1n,
    '2^3120 − 1': ALL_ONES,
    '2^3120': ALL_ONES + 1n,
    '2^3121 − 1': 2n * ALL_ONES + 1n,
    random: fromLittleEndian(randomBytes(2, ELEMENT_BYTES)),
  };
  const results = [0n, 1n, LAMBDA - 1n, LAMBDA, LAMBDA + 1n, N - LAMBDA, N - 1n];

  it.each(Object.entries(noises))('gives results at the edges for noise %s', (_, digits) => {
    const s = windowsOf(digits);
    Object.entries(operands).forEach(([name, a], i) => {
      const sum = call('add_noise_product', emptySum(), wide(a), s);
      const result = results[i % results.length];
      const rest = reduce(result - star(a, valueOf(digits)));
      expect(reduced(call('sum_add', sum, wide(rest))), `a = ${name}`).toBe(result);
    });
  });

  it.each(['all largest', 'all least'] as const)('has room for eight products, %s', (name) => {
    const [a, digits] = [2n * ALL_ONES + 1n, noises[name]];
    const s = windowsOf(digits);
    let sum = emptySum();
    for (let i = 0; i < 8; i++) {
      sum = call('sum_add', call('add_noise_product', sum, wide(a), s), wide(a));
    }
    expect(reduced(sum)).toBe(reduce(8n * (a + star(a, valueOf(digits)))));
  });

  it('packs noise as a positive element', () => {
    for (const digits of Object.values(noises)) {
      const packed = call('noise_to_wide', wide(ALL_ONES), new Uint8Array(digits.buffer));
      expect(fromLittleEndian(packed)).toBe(N + valueOf(digits));
    }
  });

  it(`takes at most ${maxCycles} cycles, and beats the general MAC by over 2%`, () => {
    const { program, recorded } = image(id);
    const args = [emptySum(), wide(1n), windowsOf(noises.random)];
    const { cycles } = auditCall(program, 'add_noise_product', args).path;
    expect(cycles).toBeLessThanOrEqual(Math.min(maxCycles, 0.98 * recorded.mac.cycles));
  });
});

describe('the Melas code by tables', () => {
  const call = callerOf(image('fast-bbear'));
  const message = randomBytes(3, 32);
  const word = toLittleEndian(melasEncode(fromLittleEndian(message)), WORD_BYTES);

  it('encodes', () => {
    expect(call('melas_encode', Uint8Array.of(...message, 1, 2, 3))).toEqual(word);
  });

  it('corrects no error, and one or two anywhere in the word', () => {
    const spread = Array.from({ length: Math.ceil(WORD_BITS / 7) }, (_, i) => 7 * i);
    const places = [...spread, 8, 9, 255, 256];
    const pairs = places.map((bit) => [bit, (3 * bit + 1) % WORD_BITS]);
    for (const errors of [[], ...places.map((bit) => [bit]), ...pairs]) {
      const corrected = call('melas_correct', flipBits(word, errors));
      expect(corrected.subarray(0, 32), errors.join()).toEqual(message);
    }
  });

  it('treats a word past correcting as the bit-by-bit decoder does', () => {
    const callPaper = callerOf(image('hs-bbear'));
    // Each factor of the generator, as an error pattern, makes one half of the syndrome zero.
    const factors = [
      [0, 4, 9],
      [0, 5, 9],
    ];
    const words = [
      ...factors.map((errors) => flipBits(word, errors)),
      ...Array.from({ length: 12 }, (_, seed) => randomBytes(seed, WORD_BYTES)),
    ];
    for (const bad of words) {
      expect(call('melas_correct', bad)).toEqual(callPaper('melas_correct', bad));
    }
  });
});

describe('the fast images', () => {
  it.each([
    { id: 'fast-bbear', keygen: 3_060_000, encaps: 3_950_000, decaps: 6_900_000 },
    { id: 'fast-bbear-eph', keygen: 3_060_000, encaps: 4_050_000, decaps: 1_290_000 },
  ])('$id keeps to its cycle budgets', ({ id, ...budgets }) => {
    for (const [op, cycles] of Object.entries(budgets)) {
      expect(image(id).recorded[op].cycles, op).toBeLessThanOrEqual(cycles);
    }
  });

  it.each(IMAGES.filter(({ noise }) => noise === 'digits'))('$id fits in 64 KB', ({ program }) => {
    expect(program.flashBytes).toBeLessThanOrEqual(65_536);
  });
});
