export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Gives `min` if the range is empty. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}

/** `count` whole numbers in a row. */
export function countUp(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, i) => first + i);
}

/** Which of its lowest `bits` bits are set. */
export function onesIn(value: bigint, bits: number): number[] {
  return countUp(bits).filter((bit) => (value >> BigInt(bit)) & 1n);
}
