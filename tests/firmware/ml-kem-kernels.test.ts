/** ML-KEM's kernels, called by symbol at the edges of their contracts in ml-kem/kernels.h. */
import { describe, expect, it } from 'vitest';
import { fromLittleEndian, toLittleEndian } from '../../web/core/base/bytes';
import { bytesFromSeed } from '../../web/core/run/kem/seed';
import { layersOf, Q, residue } from '../../web/core/schemes/ml-kem/model/ntt';
import type { Run } from '../../web/core/run/run';
import { image } from '../support/assets';
import { setArgument, startCall } from '../support/calls';

const poly = (at: (i: number) => number): number[] => Array.from({ length: 256 }, (_, i) => at(i));
const stored = (f: readonly number[]): Uint8Array => new Uint8Array(Int16Array.from(f).buffer);
const loaded = (bytes: Uint8Array): number[] => [...new Int16Array(bytes.buffer)];
const largest = (f: readonly number[]): number => Math.max(...f.map(Math.abs));
const power = (exponent: number): number => Number(17n ** BigInt(exponent) % BigInt(Q));
const GAMMAS = Array.from({ length: 128 }, (_, i) =>
  power(2 * parseInt([...i.toString(2).padStart(7, '0')].reverse().join(''), 2) + 1),
);

function random(seed: string, low: number, high: number): number[] {
  const words = new Uint16Array(bytesFromSeed(seed, 'poly', 512).buffer);
  return poly((i) => low + (words[i] % (high - low + 1)));
}

/** Constant, alternating at each distance, of random signs, and random. */
function extremes(low: number, high: number): number[][] {
  return [
    ...[low, high].map((value) => poly(() => value)),
    ...[2, 4, 8, 16, 32, 64, 128].map((distance) => poly((i) => (i & distance ? low : high))),
    random('signs', 0, 1).map((bit) => (bit ? low : high)),
    random('any', low, high),
  ];
}

/** Every number from `low` to `high`, 256 at a time. */
function sweep(low: number, high: number): number[][] {
  return Array.from({ length: Math.ceil((high - low + 1) / 256) }, (_, n) =>
    poly((i) => Math.min(low + 256 * n + i, high)),
  );
}

function packed(values: readonly number[], bits: number): Uint8Array {
  const number = values.reduceRight((sum, value) => (sum << BigInt(bits)) | BigInt(value), 0n);
  return toLittleEndian(number, (values.length * bits) / 8);
}

function callIn(id: string, symbol: string, contents: Uint8Array[], factor?: number): Run {
  const running = startCall(image(id).program, symbol, contents);
  if (factor !== undefined) {
    setArgument(running.machine, 1, (factor * 2 ** 16) % Q);
    setArgument(running.machine, 2, (factor * 2 ** 8) % Q);
  }
  if (running.machine.run(100_000)?.reason !== 'returned') throw new Error(`${symbol} broke off.`);
  return running;
}

function kernelsOf(id: string) {
  const call = callIn.bind(undefined, id);
  const changed = (symbol: string, f: readonly number[], ...more: Uint8Array[]): number[] =>
    loaded(call(symbol, [stored(f), ...more]).read(0));
  return { call, changed };
}

const { call, changed } = kernelsOf('ml-kem-512');

/** The definition: pair i is f modulo X² − γᵢ. */
function remainders(f: readonly number[]): number[] {
  return poly((i) =>
    f.reduceRight((sum, c, j) => (j % 2 === i % 2 ? residue(sum * GAMMAS[i >> 1] + c) : sum), 0),
  );
}

describe('the NTT', () => {
  it.each([
    [Q, 31_900],
    [3, 27_200],
  ])('gives the 128 remainders for inputs up to %i, within %i', (limit, bound) => {
    for (const f of extremes(-limit, limit)) {
      const [result, expected] = [changed('mlkem_ntt', f), remainders(f)];
      expect(result.map(residue)).toEqual(expected);
      expect(layersOf(f, false)[7]).toEqual(expected);
      expect(largest(result)).toBeLessThan(bound);
    }
  });

  it('is undone by the inverse, but for a factor of 128', () => {
    for (const f of extremes(-8000, 8000)) {
      const result = changed('mlkem_inverse_ntt', f);
      expect(remainders(result)).toEqual(f.map((c) => residue(128 * c)));
      expect(layersOf(f, true)[7]).toEqual(result.map(residue));
      expect(largest(result)).toBeLessThan(12_000);
    }
  });
});

describe.each([
  { id: 'ml-kem-512', operand: stored },
  { id: 'ml-kem-768', operand: (b: readonly number[]) => packed(b, 12) },
])('products with the operands of $id', ({ id, operand }) => {
  const { call, changed } = kernelsOf(id);

  function expectProduct(gains: number[], a: number[], b: number[]): void {
    const expected = poly((i) =>
      i % 2 ? a[i - 1] * b[i] + a[i] * b[i - 1] : a[i] * b[i] + a[i + 1] * b[i + 1] * GAMMAS[i / 2],
    );
    expect(gains.map((gain) => residue(gain * 2 ** 16))).toEqual(expected.map(residue));
    expect(largest(gains)).toBeLessThan(2400);
  }

  it('are right for any 12-bit operand, at both ends of the sum', () => {
    const sum = poly((i) => (i % 3 ? 29_600 : -29_600));
    for (const a of extremes(0, 4095).slice(-5).concat(extremes(0, 4095).slice(0, 2))) {
      for (const b of [poly(() => Q - 1), poly(() => 3327), random('b', 0, Q - 1)]) {
        const result = changed('mlkem_add_packed_product', sum, operand(b), packed(a, 12));
        const gains = result.map((c, i) => c - sum[i]);
        expectProduct(gains, a, b);
      }
    }
  });

  it('take sampled values below q, over blocks that are empty or end within a pair', () => {
    const fill = (at: (i: number) => number): number[] => poly(at).slice(0, 112);
    const blocks = [
      fill((i) => (i === 111 ? Q - 1 : Q)),
      fill(() => 4095),
      fill((i) => Q - 56 + i),
      ...['1', '2', '3'].map((seed) => random(seed, 0, 4095).slice(0, 112)),
    ];
    const b = random('b', 0, Q - 1);
    let [sum, progress]: Uint8Array[] = [new Uint8Array(512), new Uint8Array(4)];
    for (const block of blocks) {
      const done = call('mlkem_add_sampled_product', [
        sum,
        operand(b),
        packed(block, 12),
        progress,
      ]);
      expect(done.read(1)).toEqual(operand(b));
      [sum, progress] = [done.read(0), done.read(3)];
    }
    expect(progress[0]).toBe(128);
    const accepted = blocks.flat().filter((value) => value < Q);
    expectProduct(loaded(sum), accepted, b);
  });
});

describe('coefficients', () => {
  const compress = (x: number, d: number): number => Math.round((residue(x) * 2 ** d) / Q) % 2 ** d;
  const decompress = (y: number, d: number): number => Math.round((y * Q) / 2 ** d);

  it('are reduced from everywhere within 32,000', () => {
    const wrong = sweep(-32_000, 32_000).flatMap((f) =>
      changed('mlkem_reduce', f).filter((c, i) => c !== residue(f[i])),
    );
    expect(wrong).toEqual([]);
  });

  it.each([1, 512, 2285, 13, 169, Q - 169])('are scaled by %i from any 16 bits', (c) => {
    for (const f of [...extremes(-32_768, 32_767).slice(-2), poly((i) => 256 * i - 32_513)]) {
      const result = loaded(call('mlkem_scale', [stored(f)], c).read(0));
      expect(result).toEqual(f.map((x) => residue(c * x)));
    }
  });

  it.each([
    ['mlkem_encode_u', 11, 'ml-kem-1024'],
    ['mlkem_encode_u', 10, 'ml-kem-512'],
    ['mlkem_encode_v', 5, 'ml-kem-1024'],
    ['mlkem_encode_v', 4, 'ml-kem-512'],
    ['mlkem_encode_message', 1, 'ml-kem-512'],
  ])('%s rounds every residue to %i bits', (symbol, d, id) => {
    for (const f of [...sweep(0, Q - 1), ...extremes(-32_768, 32_767).slice(-2)]) {
      const expected = f.map((x) => compress(x, d));
      expect(callIn(id, symbol, [new Uint8Array(32 * d), stored(f)]).read(0)).toEqual(
        packed(expected, d),
      );
    }
  });

  it.each([1, 5, 11])('mlkem_compress_wide rounds every residue to %i bits', (d) => {
    for (const f of [...sweep(0, Q - 1), ...extremes(-32_768, 32_767).slice(-2)]) {
      const result = loaded(
        callIn('ml-kem-1024', 'mlkem_compress_wide', [stored(f)], 2 ** d).read(0),
      );
      expect(result.map((c) => c & (2 ** d - 1))).toEqual(f.map((x) => compress(x, d)));
    }
  });

  it.each([
    ['ml-kem-512', 10, 4],
    ['ml-kem-1024', 11, 5],
  ])('are decompressed from every value by %s', (id, du, dv) => {
    const { changed } = kernelsOf(id);
    const base = random('base', -12_000, 12_000);
    for (const y of sweep(0, 2 ** du - 1)) {
      expect(changed('mlkem_decode_u', base, packed(y, du))).toEqual(
        y.map((c) => decompress(c, du)),
      );
    }
    const [v, message] = [poly((i) => (i + (i >> dv)) % 2 ** dv), random('message', 0, 1)];
    expect(changed('mlkem_subtract_from_v', base, packed(v, dv))).toEqual(
      poly((i) => decompress(v[i], dv) - base[i]),
    );
    expect(changed('mlkem_add_message', base, packed(message, 1))).toEqual(
      poly((i) => base[i] + decompress(message[i], 1)),
    );
  });
});

describe('noise', () => {
  function noiseOf(bytes: Uint8Array, eta: number): number[] {
    const bits = [
      ...fromLittleEndian(bytes)
        .toString(2)
        .padStart(8 * bytes.length, '0'),
    ].reverse();
    const ones = (n: number): number => bits.slice(eta * n, eta * (n + 1)).filter(Number).length;
    return poly((i) => ones(2 * i) - ones(2 * i + 1));
  }

  it('is right for every pattern of bits, in every place within a byte', () => {
    const patterns = poly((i) => (i + (i >> 6)) % 64);
    const [three, two] = [
      packed(patterns, 6),
      packed(
        poly((i) => (i + (i >> 4)) % 16),
        4,
      ),
    ];
    const f = Uint8Array.of(...new Uint8Array(320).fill(0xff), ...three);
    expect(changed('mlkem_expand_noise3', loaded(f))).toEqual(noiseOf(three, 3));
    const base = poly((i) => [0, -1, 255, 256, -256][i % 5]);
    expect(changed('mlkem_add_noise2', base, two)).toEqual(
      noiseOf(two, 2).map((e, i) => e + base[i]),
    );
  });
});
