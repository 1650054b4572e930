/** The streaming MAC and its reduction, called inside a real image and held to BigInt. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromLittleEndian, toLittleEndian } from '../../web/core/base/bytes';
import {
  DIGITS,
  ELEMENT_BYTES,
  LAMBDA,
  N,
  reduce,
  star,
} from '../../web/core/schemes/threebears/model/field';
import { image } from '../support/assets';
import { startCall } from '../support/calls';
import { element } from '../support/mac-cases';

const { program } = image('tiny-bbear');
const MAX_CYCLES = 1_000_000;
const TOP = LAMBDA * LAMBDA;

/** The layout of tiny/stream.h, as far as a stream from RAM uses it. */
const FROM_RAM = 3;
const PACKED_AT = 17;

/** The record, then the bytes that it points to. */
const SUM_RECORD_BYTES = 3;

function sumBuffer(value: bigint): Uint8Array {
  const address = program.freeRamStart + SUM_RECORD_BYTES;
  const bytes = toLittleEndian(BigInt.asUintN(3120, value), ELEMENT_BYTES);
  return Uint8Array.of(address, address >> 8, Number(value >> 3120n), ...bytes);
}

function callOnSum(
  symbol: string,
  value: bigint,
  ...others: Uint8Array[]
): { sum: bigint; cycles: number } {
  const call = startCall(program, symbol, [sumBuffer(value), ...others]);
  expect(call.machine.run(MAX_CYCLES)).toEqual({ reason: 'returned' });
  const buffer = call.read(0);
  const top = BigInt.asIntN(8, BigInt(buffer[2]));
  const sum = top * TOP + fromLittleEndian(buffer.subarray(SUM_RECORD_BYTES));
  return { sum, cycles: call.cycles };
}

function pack(digits: readonly number[]): number[] {
  return Array.from({ length: DIGITS / 3 }, (_, i) => {
    const value = digits.slice(3 * i, 3 * i + 3).reduce((sum, digit) => 5 * sum + digit + 2, 0);
    return Math.ceil((256 * value) / 125);
  });
}

function noiseValue(digits: readonly number[]): bigint {
  return reduce(digits.reduceRight((sum, digit) => (sum << 10n) + BigInt(digit), 0n));
}

let firstCycles: number | undefined;

function checkMac(r: bigint, stream: bigint, digits: readonly number[]): void {
  const workspace = new Uint8Array(PACKED_AT + DIGITS / 3);
  const address = program.freeRamStart + SUM_RECORD_BYTES + ELEMENT_BYTES + workspace.length;
  workspace.set([FROM_RAM, address, address >> 8]);
  workspace.set(pack(digits), PACKED_AT);
  const { sum, cycles } = callOnSum(
    'tiny_mac',
    r,
    workspace,
    toLittleEndian(stream, ELEMENT_BYTES),
  );
  expect(reduce(sum)).toBe(reduce(r + star(stream, noiseValue(digits))));
  expect(Math.abs(Number(sum >> 3120n))).toBeLessThanOrEqual(8);
  expect(cycles).toBe((firstCycles ??= cycles));
}

const digitsOf = (digit: (k: number) => number): number[] =>
  Array.from({ length: DIGITS }, (_, k) => digit(k));

const EDGE_NOISE = [
  ...[-2, 0, 2].map((digit) => digitsOf(() => digit)),
  digitsOf((k) => (k === 0 ? -1 : 0)),
  digitsOf((k) => (k < DIGITS / 2 ? 2 : -2)),
];
const EDGE_STREAMS = [0n, 1n, LAMBDA - 1n, TOP - LAMBDA, N, TOP - 1n];
const EDGE_RESULTS = [0n, 1n, LAMBDA - 1n, LAMBDA, N - 1n];

describe('tiny_mac', () => {
  it('is right for extreme operands, with results at the edges', () => {
    EDGE_NOISE.forEach((digits, i) =>
      EDGE_STREAMS.forEach((stream, j) => {
        const result = EDGE_RESULTS[(i + j) % EDGE_RESULTS.length];
        checkMac(reduce(result - star(stream, noiseValue(digits))), stream, digits);
      }),
    );
  });

  it('takes the largest and the smallest sums', () => {
    for (const r of [9n * TOP - 1n, -8n * TOP]) {
      for (const digit of [-2, 2]) {
        checkMac(
          r,
          TOP - 1n,
          digitsOf(() => digit),
        );
      }
    }
  });

  it('is right along carry chains', () => {
    const digit = fc.integer({ min: -2, max: 2 });
    const noise = fc.oneof(
      fc.array(digit, { minLength: DIGITS, maxLength: DIGITS }),
      fc
        .tuple(digit, digit, fc.nat(DIGITS))
        .map(([low, high, split]) => digitsOf((k) => (k < split ? low : high))),
    );
    fc.assert(
      fc.property(element, element, noise, (r, stream, digits) =>
        checkMac(r, stream % TOP, digits),
      ),
      { seed: 5, numRuns: 30, endOnFailure: true },
    );
  });
});

it('tiny_noise_row is right for the largest coefficients, with every carry pending', () => {
  const CHUNK_DIGITS_AT = 2;
  const CARRIES_AT = 12;
  const chunks = [-2, 2].map((digit) => Array<number>(8).fill(digit));
  chunks.push([1, -2, 0, 2, -1, 0, 0, -1]);
  const starts = [
    [0n, -1, -1],
    [TOP - 1n, 0, 1],
  ] as const;
  const cycles = new Set<number>();
  for (const digits of [...EDGE_NOISE, digitsOf((k) => (((k * k) % 7) % 5) - 2)]) {
    for (const chunk of chunks) {
      for (const [bytes, middle, top] of starts) {
        const operands = new Int8Array(CARRIES_AT + 2 + DIGITS / 3);
        operands.set(chunk, CHUNK_DIGITS_AT);
        operands.set([middle, top, ...pack(digits)], CARRIES_AT);
        const call = startCall(program, 'tiny_noise_row', [
          toLittleEndian(bytes, ELEMENT_BYTES),
          new Uint8Array(operands.buffer),
        ]);
        expect(call.machine.run(MAX_CYCLES)).toEqual({ reason: 'returned' });
        const [newMiddle, newTop] = Int8Array.from(call.read(1).subarray(CARRIES_AT));
        const before = bytes + BigInt(middle) * LAMBDA + BigInt(top) * TOP;
        const after =
          fromLittleEndian(call.read(0)) + BigInt(newMiddle) * LAMBDA + BigInt(newTop) * TOP;
        expect(reduce(after << 80n)).toBe(reduce(before + noiseValue(chunk) * noiseValue(digits)));
        cycles.add(call.cycles);
      }
    }
  }
  expect(cycles.size).toBe(1);
});

it('tiny_reduce gives the residue on both sides of every multiple of N and of λ²', () => {
  const cycles = new Set<number>();
  for (let multiple = -7n; multiple <= 8n; multiple++) {
    for (const value of [N, TOP].flatMap((step) => [multiple * step - 1n, multiple * step])) {
      const result = callOnSum('tiny_reduce', value);
      expect(result.sum).toBe(reduce(value));
      cycles.add(result.cycles);
    }
  }
  expect(cycles.size).toBe(1);
});
