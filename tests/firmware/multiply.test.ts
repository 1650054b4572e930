/** firmware/multiply at every level, and the Toom-Cook MAC above it, against BigInt. */
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromLittleEndian, toLittleEndian } from '../../web/core/base/bytes';
import { N, reduce, star } from '../../web/core/schemes/threebears/model/field';
import { image, runOnChip } from '../support/assets';
import { startCall } from '../support/calls';
import { longNumbers, ones } from '../support/long-numbers';
import { expectMacResult, macInputs } from '../support/mac-cases';

const [ZERO_REGISTER, X, Y, Z] = [25, 26, 28, 30];

/** By the convention of multiply/leaf.inc. */
function product(id: string, symbol: string, bytes: number, a: bigint, b: bigint): bigint {
  const operands = [a, b].map((value) => toLittleEndian(value, bytes));
  const junk = new Uint8Array(2 * bytes).fill(0xa5);
  const call = startCall(image(id).program, symbol, [...operands, junk]);
  const { data, dataView } = call.machine.cpu;
  data.fill(0x5a, 0, 32);
  data[ZERO_REGISTER] = 0;
  [Y, X, Z].forEach((pair, i) => dataView.setUint16(pair, call.buffers[i].address, true));
  expect(call.machine.run(50_000)?.reason).toBe('returned');
  expect([call.read(0), call.read(1)].map(fromLittleEndian)).toEqual([a, b]);
  return fromLittleEndian(call.read(2));
}

describe.each([
  ['tuned-mac-bbear', 20, [1, 5, 10]],
  ['tuned-mac-bbear', 40, [10, 20]],
  ['tuned-mac-bbear', 80, [10, 20, 40]],
  ['x25519', 16, [1, 4, 8]],
  ['x25519', 32, [8, 16]],
  ['hybrid-shared', 48, [8, 16]],
  ['hybrid-shared', 80, [8, 16]],
])("%s's multiplier of %i bytes", (id, bytes, limbLengths) => {
  it('is right along carry chains, and keeps its operands', () => {
    const operand = longNumbers(bytes, limbLengths);
    const check = (a: bigint, b: bigint): void => {
      expect(product(id, `multiply_${bytes}`, bytes, a, b)).toBe(a * b);
    };
    check(ones(bytes), ones(bytes));
    fc.assert(fc.property(operand, operand, check), { seed: 1, numRuns: 50, endOnFailure: true });
  });
});

it.each([16, 32])('squares %i bytes along carry chains', (bytes) => {
  const check = (a: bigint): void => {
    expect(product('x25519', `square_${bytes}`, bytes, a, 0n)).toBe(a * a);
  };
  check(ones(bytes));
  fc.assert(fc.property(longNumbers(bytes, [1, 8, 16]), check), { seed: 1, numRuns: 50 });
});

describe('the tuned MAC', () => {
  const tuned = image('tuned-mac-bbear');
  const PIECE_BYTES = 78;

  function check(r: bigint, a: bigint, b: bigint): void {
    const macCase = { what: 'pieces', r, a, b, resultModN: reduce(r + star(a, b)) };
    expectMacResult(macCase, runOnChip(tuned, 'mac', macInputs(macCase)).outputs.r);
  }

  /** Piece i is full if bit i of `pattern` is set, and the last then has the carry bit too. */
  function extreme(pattern: number): bigint {
    const value = [0, 1, 2, 3, 4]
      .filter((i) => (pattern >> i) & 1)
      .map((i) => (i < 4 ? ones(PIECE_BYTES) : 2n * ones(PIECE_BYTES)) << BigInt(624 * i))
      .reduce((sum, piece) => sum + piece, 0n);
    return value < 2n * N ? value : 2n * N - 1n;
  }

  it('is right where the values at the points, and the coefficients, are at their ends', () => {
    for (let pattern = 0; pattern < 32; pattern++) {
      check(pattern % 2 ? 2n * N - 1n : 0n, extreme(pattern), extreme(pattern));
      check(pattern % 2 ? 0n : 2n * N - 1n, extreme(pattern), extreme(31 - pattern));
    }
  });

  it('is right along carry chains through its pieces and chunks', () => {
    const element = longNumbers(390, [13, 39, PIECE_BYTES]);
    fc.assert(fc.property(element, element, element, check), { seed: 1, numRuns: 20 });
  });

  it('takes at most 300,000 cycles', () => {
    expect(tuned.recorded.mac?.cycles).toBeLessThanOrEqual(300_000);
  });
});
