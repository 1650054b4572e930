/** How many of `length` sorted values are at most `limit`. */
export function countUpTo(
  length: number,
  valueAt: (index: number) => number,
  limit: number,
): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueAt(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The last of the sorted values that is at most `limit`. */
export function lastUpTo(values: ArrayLike<number>, limit: number): number | undefined {
  const count = countUpTo(values.length, (i) => values[i], limit);
  return count > 0 ? values[count - 1] : undefined;
}

/** The first of the sorted values that is above `limit`. */
export function firstAbove(values: ArrayLike<number>, limit: number): number | undefined {
  const count = countUpTo(values.length, (i) => values[i], limit);
  return count < values.length ? values[count] : undefined;
}
