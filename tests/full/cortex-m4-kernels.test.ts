/** The Cortex-M4's kernels at the edges of kernels.h, against the definitions of FIPS 203 and 202. */
import { join } from 'node:path';
import { keccakP, shake128 } from '@noble/hashes/sha3.js';
import { expect, it } from 'vitest';
import { Qemu } from '../../firmware/tools/qemu';
import { countUp } from '../../web/core/base/numbers';
import { PUBLIC } from '../support/assets';
import { scratchFolder } from '../support/scratch';

const qemu = new Qemu(scratchFolder().folder);
const ELF = join(PUBLIC, 'firmware/m4-ml-kem-1024.elf');
const Q = 3329;

const mod = (x: number) => ((x % Q) + Q) % Q;
const POWERS = countUp(256).map((n) => Number(17n ** BigInt(n) % BigInt(Q)));
const reversed = (i: number) => parseInt([...i.toString(2).padStart(7, '0')].reverse().join(''), 2);
const factorOf = (c: number) => mod(c * 256) | (mod(c * 65536) << 16);
const randomBytes = (seed: number, dkLen: number) => shake128(Uint8Array.of(seed), { dkLen });

/** Pair i is f modulo X² − γ, summed term by term. */
function transformed(f: readonly number[]): number[] {
  return countUp(256).map((n) => {
    const exponent = 2 * reversed(n >> 1) + 1;
    const terms = countUp(128).map((j) => f[2 * j + (n & 1)] * POWERS[(exponent * j) % 256]);
    return mod(terms.reduce((a, b) => a + b));
  });
}

/** Calls a kernel on each polynomial, in place. */
function after(name: string, polys: readonly number[][], ...rest: (number | Uint8Array)[]) {
  const held = polys.map((f) => Int16Array.from(f));
  qemu.run(
    ELF,
    held.map(({ buffer }) => ({ name, args: [new Uint8Array(buffer), ...rest] })),
  );
  return held.map((f) => [...f]);
}

/** Every coefficient at a limit, with signs in regular patterns and then at random. */
function extremes(limit: number): number[][] {
  const signed = (isNegative: (n: number) => unknown) =>
    countUp(256).map((n) => (isNegative(n) ? -limit : limit));
  return [
    signed(() => true),
    ...[0, 2, 4, 8, 16, 32, 64, 128].map((bit) => signed((n) => n & bit)),
    ...countUp(8)
      .map((seed) => randomBytes(seed, 256))
      .map((bytes) => signed((n) => bytes[n] & 1)),
  ];
}

const largest = (polys: number[][]) => Math.max(...polys.flat().map(Math.abs));
const EVERY_VALUE = countUp(256).map((i) => countUp(256).map((n) => 256 * i + n - 32768));

it('transforms, within its bound', () => {
  const found = after('mlkem_ntt', extremes(Q));
  expect(found.map((f) => f.map(mod))).toEqual(extremes(Q).map(transformed));
  const inputs = extremes(Q - 1);
  const others = after('mlkem_ntt', inputs);
  expect(others.map((f) => f.map(mod))).toEqual(inputs.map(transformed));
  expect(largest([...found, ...others])).toBeLessThanOrEqual(Q + 7 * 1665);
});

it('transforms back, times 128, within its bound', () => {
  const inputs = extremes(8000);
  const found = after('mlkem_inverse_ntt', inputs);
  expect(found.map(transformed)).toEqual(inputs.map((f) => f.map((x) => mod(128 * x))));
  expect(largest(found)).toBeLessThanOrEqual(13_320);
});

it.each([1, 512, 2285, Q - 1])('scales every 16-bit value by %d', (c) => {
  const found = after('mlkem_scale', EVERY_VALUE, factorOf(c)).flat();
  expect(EVERY_VALUE.flat().filter((x, i) => found[i] !== mod(c * x))).toEqual([]);
});

it.each([
  ...[1, 4, 5, 10].map((bits) => ['mlkem_compress', bits] as const),
  ...[10, 11].map((bits) => ['mlkem_compress_wide', bits] as const),
])('%s rounds every 16-bit value to %d bits', (name, bits) => {
  const size = 2 ** bits;
  const found = after(name, EVERY_VALUE, factorOf(size)).flat();
  const isWrong = (x: number, i: number) =>
    (found[i] & (size - 1)) !== Math.round((size * mod(x)) / Q) % size;
  expect(EVERY_VALUE.flat().filter(isWrong)).toEqual([]);
});

it('multiplies the largest operands, within its bound', () => {
  const b = new Uint8Array(new Int16Array(256).fill(Q - 1).buffer);
  const [sum] = after(
    'mlkem_add_packed_product',
    [countUp(256).fill(0)],
    b,
    new Uint8Array(384).fill(255),
  );
  const product = 4095 * (Q - 1);
  const expected = countUp(256).map((n) =>
    mod(product * (n & 1 ? 2 : 1 + POWERS[2 * reversed(n >> 1) + 1])),
  );
  expect(sum.map((x) => mod(x * 65536))).toEqual(expected);
  expect(largest([sum])).toBeLessThanOrEqual(2400);
});

it('keeps a held value through a block that gives none, and stops at 128 pairs', () => {
  const ones = new Uint8Array(
    Int16Array.from(countUp(256), (n) => (n & 1 ? 0 : mod(65536))).buffer,
  );
  const blockOf = (values: number[]) =>
    Uint8Array.from(
      countUp(56).flatMap((i) => {
        const [x, y] = [values[2 * i] ?? 4095, values[2 * i + 1] ?? Q];
        return [x, (x >> 8) | (y << 4), y >> 4];
      }),
    );
  const lists = [[5], [], countUp(112, 100), [6, 7], countUp(112, 3217), countUp(112, 1000)];
  const [sum, progress] = [new Uint8Array(520), new Uint8Array(4)];
  qemu.run(
    ELF,
    lists.map((it) => ({
      name: 'mlkem_add_sampled_product',
      args: [sum, ones, blockOf(it), progress],
    })),
  );
  expect(progress[0]).toBe(128);
  expect([...new Int16Array(sum.buffer)].map(mod)).toEqual([
    ...lists.flat().slice(0, 256),
    0,
    0,
    0,
    0,
  ]);
});

it('permutes a state at any address, and keeps any number of lanes private', () => {
  const permuted = (state: Uint8Array) => {
    const words = new Uint32Array(state.slice().buffer);
    keccakP(words);
    return new Uint8Array(words.buffer);
  };
  const odd = randomBytes(1, 201).subarray(1);
  const states = countUp(26).map((seed) => randomBytes(seed, 200));
  const expected = [permuted(odd), ...states.map((it) => permuted(permuted(it)))];
  qemu.run(ELF, [
    { name: 'keccak_f1600', args: [odd] },
    ...states.flatMap((state, plain) => [
      { name: 'keccak_f1600_lanes', args: [state, 25, plain] },
      { name: 'keccak_f1600_lanes', args: [state, plain, 25] },
    ]),
  ]);
  expect([odd, ...states]).toEqual(expected);
});
