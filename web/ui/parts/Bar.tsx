import type { ReactNode } from 'react';
import './bar.css';
import { percent } from './shares';

/** Neighbours differ in pattern or in lightness, and not in colour alone. */
export type Fill = 'solid' | 'striped' | 'faint' | 'hashing' | 'arithmetic';

export const TWO_FILLS: readonly Fill[] = ['solid', 'striped'];

interface BarProps {
  readonly values: readonly number[];
  readonly fills?: readonly Fill[];
  /** The value that would fill its room. */
  readonly whole: number;
  /** Drawn as a line across it. */
  readonly limit?: number;
}

/** Values laid end to end. It is only a picture, so its numbers must stand beside it. */
export function Bar({ values, fills = TWO_FILLS, whole, limit }: BarProps): ReactNode {
  return (
    <span className="bar" aria-hidden="true">
      {values.map(
        (value, i) =>
          value > 0 && <i key={i} data-fill={fills[i]} style={{ width: percent(value, whole) }} />,
      )}
      {limit !== undefined && <b style={{ left: percent(limit, whole) }} />}
    </span>
  );
}
