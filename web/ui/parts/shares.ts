/** Places in a picture that CSS lays out, as shares of its size. They need no scale. */
import { clamp } from '../../core/base/numbers';

/** As a CSS length. */
export function percent(part: number, whole: number): string {
  return `${(100 * part) / (whole || 1)}%`;
}

/** How far across an element the pointer is, from 0 to 1. */
export function shareAcross({
  clientX,
  currentTarget,
}: Pick<MouseEvent, 'clientX' | 'currentTarget'>): number {
  const { left, width } = (currentTarget as Element).getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 1);
}
