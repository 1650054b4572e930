/** ThreeBears' field in BigInt: the plain statement of what the kernels must compute. */
import { fromLittleEndian, toLittleEndian } from '../../../base/bytes';
import { InputError } from '../../../base/errors';

export const DIGIT_BITS = 10;
export const DIGITS = 312;
export const HALF_BITS = 1560n;
export const HALF_BYTES = 195;
export const ELEMENT_BYTES = 390;
export const ALIGNED_BYTES = 392;

export const LAMBDA = 1n << HALF_BITS;
export const N = LAMBDA * LAMBDA - LAMBDA - 1n;

export function reduce(value: bigint): bigint {
  return ((value % N) + N) % N;
}

/** a ⋆ b: the product times the clarifier λ − 1 = 1/λ. */
export function star(a: bigint, b: bigint): bigint {
  return reduce(a * b * (LAMBDA - 1n));
}

/** The high half moves up one byte, so that both halves start on a 32-bit word. */
export function toAligned(value: bigint): Uint8Array {
  return toLittleEndian(
    (value % LAMBDA) | ((value >> HALF_BITS) << (HALF_BITS + 8n)),
    ALIGNED_BYTES,
  );
}

export function fromAligned(bytes: Uint8Array): bigint {
  const low = fromLittleEndian(bytes.subarray(0, HALF_BYTES));
  return low + fromLittleEndian(bytes.subarray(HALF_BYTES + 1)) * LAMBDA;
}

export function isAlignedElement(bytes: Uint8Array): boolean {
  return bytes[HALF_BYTES] === 0 && fromAligned(bytes) < 2n * N;
}

export function requireAlignedElement(bytes: Uint8Array, what: string): void {
  if (bytes[HALF_BYTES] !== 0) {
    throw new InputError(`${what} is not in aligned form: byte ${HALF_BYTES} must be zero.`);
  }
  if (!isAlignedElement(bytes)) {
    throw new InputError(
      `${what} is out of range: it must be in [0, 2N), where N = 2^3120 − 2^1560 − 1.`,
    );
  }
}
