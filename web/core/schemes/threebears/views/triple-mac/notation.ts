/** Numbers as this view writes them: hex on the chip, decimal in the toy. */
import { formatSigned, hexDigits, withMinus } from '../../../../base/format';
import type { Shape } from '../../model/shape';

export function isDecimal(shape: Shape): boolean {
  return shape.byteRadix === 10;
}

export function formatBytes(shape: Shape, value: bigint | number, bytes: number): string {
  return isDecimal(shape) ? value.toString().padStart(bytes, '0') : hexDigits(value, 2 * bytes);
}

export function formatExact(shape: Shape, value: bigint): string {
  if (isDecimal(shape)) return formatSigned(value);
  return value < 0n ? `−0x${(-value).toString(16)}` : `0x${value.toString(16)}`;
}

const MAX_EXACT_AMOUNT = 999_999_999n;

/** Short enough for a table: exact if it is small, else as `2.31×10^{20}`. */
export function formatAmount(value: bigint): string {
  if (-MAX_EXACT_AMOUNT <= value && value <= MAX_EXACT_AMOUNT) {
    return formatSigned(value);
  }
  return withMinus(Number(value).toExponential(2)).replace(/e\+(\d+)/, '×10^{$1}');
}

/** A whole element: in the toy all of it, and on the chip its two ends. */
export function formatElement(shape: Shape, value: bigint): string {
  const text = formatExact(shape, value);
  return text.length > 28 ? `${text.slice(0, 12)}…${text.slice(-10)}` : text;
}
