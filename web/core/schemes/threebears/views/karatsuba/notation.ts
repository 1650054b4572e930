import { hexDigits } from '../../../../base/format';
import type { Role } from '../../model/algorithm2-tree';

/** The paper's names for the three products. A script l cannot be taken for a 1. */
export const LETTERS: Readonly<Record<Role, string>> = { low: 'ℓ', middle: 'm', high: 'h' };

/** A middle node multiplies sizes. Its parent supplies the sign. */
export const PRODUCT_NAMES: Readonly<Record<Role, string>> = { ...LETTERS, middle: '|m|' };

/** Every number of the toy model is shorter. */
const FIRST_CUT = 10n ** 16n;
const END_DIGITS = 3;

/** In decimal if it is short, and else as the two ends of its hex, with the number of digits between. */
export function formatNumber(value: bigint): string {
  if (value < 0n) return `−${formatNumber(-value)}`;
  if (value < FIRST_CUT) return value.toString();
  const hex = value.toString(16);
  return `0x${hex.slice(0, END_DIGITS)}[${hex.length - 2 * END_DIGITS}]${hex.slice(-END_DIGITS)}`;
}

/** Words of the chip in full, so that their bytes line up. */
export function formatWords(value: bigint, words = 1): string {
  return `0x${hexDigits(value, 8 * words)}`;
}
