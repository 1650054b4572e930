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
