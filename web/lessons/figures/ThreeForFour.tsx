import type { ReactNode } from 'react';
import { bytesFromSeed } from '../../core/run/kem/seed';
import { formatValue } from '../../ui/lessons/values';
import { Figure, Table, type Worked } from './Figure';

/** Karatsuba on two numbers of two decimal digits, in the subtractive form that the chip uses. */
export interface TwoDigitProduct {
  readonly aH: number;
  readonly aL: number;
  readonly bH: number;
  readonly bL: number;
  readonly high: number;
  readonly low: number;
  readonly differences: number;
  /** By the two products that Karatsuba avoids. */
  readonly middle: number;
}

/** Both low digits are the larger, so that no sign gets in the way. */
export function twoDigitProduct(seed: string): TwoDigitProduct {
  const bytes = bytesFromSeed(seed, 'karatsuba', 4);
  const [aH, bH] = [0, 1].map((i) => 2 + (bytes[i] % 3));
  const [aL, bL] = [2, 3].map((i) => 6 + (bytes[i] % 4));
  const differences = (aL - aH) * (bL - bH);
  return { aH, aL, bH, bL, high: aH * bH, low: aL * bL, differences, middle: aH * bL + aL * bH };
}

export function ThreeForFour({ of, worked }: Worked<TwoDigitProduct>): ReactNode {
  const { aH, aL, bH, bL, high, low, differences, middle } = of;
  const times = (a: ReactNode, b: ReactNode): ReactNode => (
    <>
      <b data-tone="a">{a}</b> × <b data-tone="b">{b}</b>
    </>
  );
  const [a, b] = [10 * aH + aL, 10 * bH + bL];
  const recovered = high + low - differences;
  return (
    <Figure caption="Worked in decimal. The two factors follow from the seed.">
      <p>
        {times(a, b)} = ({times(aH, bH)}) × 100 + ({times(aH, bL)} + {times(aL, bH)}) × 10 + (
        {times(aL, bL)})
      </p>
      <Table
        mark={3}
        rows={[
          ['h, the high digits', times(aH, bH), high],
          ['ℓ, the low digits', times(aL, bL), low],
          ['d, the differences', times(`(${aL} − ${aH})`, `(${bL} − ${bH})`), differences],
          [
            'The cross term',
            worked ? `${low} + ${high} − ${differences}` : '?',
            worked ? recovered : middle,
          ],
        ]}
      />
      {worked && (
        <p>
          {times(a, b)} = {high} × 100 + {recovered} × 10 + {low} ={' '}
          <b data-tone="result">{formatValue(100 * high + 10 * recovered + low)}</b>
        </p>
      )}
    </Figure>
  );
}
