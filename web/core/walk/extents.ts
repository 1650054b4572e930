/** Things that nest, such as Karatsuba nodes, listed in the order that they start. */
import type { Extent } from './walk';

export function endOfStarting(extents: readonly Extent[], position: number): number | undefined {
  return extents.find(({ start }) => start === position)?.end;
}

export function endOfEnclosing(extents: readonly Extent[], position: number): number | undefined {
  return extents.findLast(({ start, end }) => start < position && position < end)?.end;
}
