/** Numbers as this view writes them: hex on the chip, decimal in the toy. */
import { formatCount } from '../../format';
import type { Shape } from '../../model/shape';

const withMinusSign = (text: string): string => text.replace('-', '−');

export function isDecimal(shape: Shape): boolean {
  return shape.byteRadix === 10;
}

export function formatBytes(shape: Shape, value: bigint | number, bytes: number): string {
  return isDecimal(shape)
    ? value.toString().padStart(bytes, '0')
    : value.toString(16).padStart(2 * bytes, '0');
}

export function hex(value: number, bytes = 1): string {
  return value.toString(16).padStart(2 * bytes, '0');
}

export function formatExact(shape: Shape, value: bigint): string {
  if (isDecimal(shape)) return withMinusSign(formatCount(value));
  return value < 0n ? `−0x${(-value).toString(16)}` : `0x${value.toString(16)}`;
}

const MAX_EXACT_AMOUNT = 999_999_999n;

/** Short enough for a table: exact if it is small, else as `2.31×10^{20}`. */
export function formatAmount(value: bigint): string {
  if (-MAX_EXACT_AMOUNT <= value && value <= MAX_EXACT_AMOUNT) {
    return withMinusSign(formatCount(value));
  }
  return withMinusSign(Number(value).toExponential(2)).replace(/e\+(\d+)/, '×10^{$1}');
}

/** A whole element: in the toy all of it, and on the chip its two ends. */
export function formatElement(shape: Shape, value: bigint): string {
  const text = formatExact(shape, value);
  return text.length > 28 ? `${text.slice(0, 12)}…${text.slice(-10)}` : text;
}
