/** The ways in which ThreeBears' images lay out a number modulo N. */
import { fromLittleEndian } from '../../../../base/bytes';
import type { Form } from '../../../protocol/ledger';
import {
  ALIGNED_BYTES,
  DIGITS,
  ELEMENT_BYTES,
  fromAligned,
  isAlignedElement,
  LAMBDA,
  N,
} from '../../model/field';
import { valueOfDigits } from '../../model/digits';
import { BLOCK_STRIDE, digitsOfWindows, valueOfBlocks } from '../../model/noise-table';
import { DIGITS_PER_BYTE, unpackDigits } from '../../model/stream-rows';
import type { BearsParameters } from '../../model/threebears';

function formOf(bytes: number, decode: (bytes: Uint8Array) => bigint): Form<bigint> {
  return { bytes, read: (data, address) => decode(data.subarray(address, address + bytes)) };
}

export const ALIGNED = { ...formOf(ALIGNED_BYTES, fromAligned), isSound: isAlignedElement };
export const REDUCED_ALIGNED: Form<bigint> = {
  ...ALIGNED,
  isSound: (bytes) => isAlignedElement(bytes) && fromAligned(bytes) < N,
};

/** As in a key or capsule. */
export const ENCODED: Form<bigint> = {
  ...formOf(ELEMENT_BYTES, fromLittleEndian),
  isSound: (bytes) => fromLittleEndian(bytes) < N,
};

/** Fast's `wide_element`. */
export const WIDE = formOf(400, fromLittleEndian);

const BLOCKS = 24;

/** Fast's `product_sum`. */
export const BLOCK_SUM = formOf(BLOCKS * BLOCK_STRIDE, (bytes) =>
  valueOfBlocks(fromLittleEndian(bytes)),
);

/** Fast's `noise_windows`. Edited code may leave a byte there that numbers no entry. */
export function windowsOf({ variance128 }: BearsParameters): Form<bigint> {
  const [window, entries] = variance128 > 64 ? [2, 25] : [3, 27];
  const isSound = (bytes: Uint8Array): boolean => bytes.every((entry) => entry < entries);
  const decode = (bytes: Uint8Array): bigint =>
    isSound(bytes) ? valueOfDigits(digitsOfWindows(bytes)) : 0n;
  return { ...formOf(DIGITS / window, decode), isSound };
}

/** Tiny's noise. */
export const PACKED = formOf(DIGITS / DIGITS_PER_BYTE, (bytes) =>
  valueOfDigits(unpackDigits(bytes)),
);

/** Tiny's sum: 390 bytes, and a signed multiple of λ² that lies elsewhere. */
export function sumWithTopAt(top: number): Form<bigint> {
  return {
    bytes: ELEMENT_BYTES,
    read: (data, address) =>
      ENCODED.read(data, address) + BigInt.asIntN(8, BigInt(data[top])) * LAMBDA * LAMBDA,
  };
}
