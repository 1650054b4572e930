/** `bears_mac`, as an entry point of its own. */
import { recordOf } from '../../base/collections';
import { input, updated } from '../../run/kem/entry-points';
import { SHORT_KERNEL_CYCLES, type DescribeMismatch, type Kernel } from '../../run/kem/kernel';
import { macCases, wideMacCases } from './mac-cases';
import {
  ALIGNED_BYTES,
  fromAligned,
  HALF_BYTES,
  isAlignedElement,
  LAMBDA,
  N,
  reduce,
  requireAlignedElement,
  toAligned,
} from './model/field';
import { elementFromSeed } from './seed';

/** A MAC's result is not unique: it is any aligned value in [0, 2N) with the right residue. */
function sameElement(output: Uint8Array, reference: Uint8Array): boolean {
  return isAlignedElement(output) && reduce(fromAligned(output) - fromAligned(reference)) === 0n;
}

/** A lost carry or borrow leaves the answer off by one power of two. */
function describeLostCarry(error: bigint): string | undefined {
  for (const [size, side] of [
    [reduce(error), 'high'],
    [reduce(-error), 'low'],
  ] as const) {
    if ((size & (size - 1n)) !== 0n) continue;
    const bit = size.toString(2).length - 1;
    const byte = (bit >> 3) + (size < LAMBDA ? 0 : 1);
    return `r is too ${side} by exactly 2^${bit} modulo N, which is bit ${bit & 7} of r[${byte}].`;
  }
  return undefined;
}

function describeElement(
  found: Uint8Array,
  expected: Uint8Array,
  byBytes: DescribeMismatch,
): string {
  if (found[HALF_BYTES] !== 0) return `r is not in aligned form: r[${HALF_BYTES}] must be zero.`;
  const [value, right] = [fromAligned(found), fromAligned(expected)];
  if (reduce(value - right) === 0n && value >= 2n * N) {
    return 'r is right modulo N, but it is not below 2N.';
  }
  return (
    describeLostCarry(value - right) ??
    `Reduced modulo N, ${byBytes(toAligned(reduce(value)), toAligned(reduce(right)))}`
  );
}

export const MAC_KERNEL: Kernel = {
  name: 'mac',
  symbol: 'bears_mac',
  arguments: [updated('r', ALIGNED_BYTES), input('a', ALIGNED_BYTES), input('b', ALIGNED_BYTES)],
  returnsStatus: false,
  agree: sameElement,
  checkInput: requireAlignedElement,
  inputsFrom: (seed) => recordOf(['r', 'a', 'b'], (name) => toAligned(elementFromSeed(seed, name))),
  cases: macCases,
  wide: {
    cases: wideMacCases,
    accepted: 'Like the ME and HS kernels, it also takes a and b up to 2N.',
    refused: 'It needs a and b below 2^3120, which is allowed.',
  },
  describeWrong: describeElement,
  maxCycles: SHORT_KERNEL_CYCLES,
};
