import type { ReactNode } from 'react';
import { DIGIT_RADIX } from '../../core/schemes/threebears/model/digits';
import type { BitMargin } from '../../core/schemes/threebears/views/protocol/data';
import { formatValue } from '../../ui/lessons/values';
import { Figure, Table, type Worked } from './Figure';

const HALF_DIAL = DIGIT_RADIX / 2;
const NIBBLE_WORTH = DIGIT_RADIX / 2 ** 4;

/** The differences that Alice reads as 1. */
export function onesOf({ position, difference }: BitMargin): { first: number; last: number } {
  const first = HALF_DIAL - ((position - difference + DIGIT_RADIX) % DIGIT_RADIX);
  return { first, last: first + HALF_DIAL - 1 };
}

export function ReadOneBit({ of, worked }: Worked<BitMargin>): ReactNode {
  const { nibble, digit, difference, position } = of;
  const placed = NIBBLE_WORTH * nibble;
  const { first, last } = onesOf(of);
  return (
    <Figure caption="One bit of a real decapsulation, run just now.">
      <Table
        mark={5}
        rows={[
          ['Bob’s nibble', `${nibble.toString(2).padStart(4, '0')} in binary`, nibble],
          ['Put back in its place', `${NIBBLE_WORTH} × ${nibble}`, placed],
          ['Alice’s own digit', '', digit],
          ['Take it away', `${placed} − ${digit}`, placed - digit],
          [`Modulo ${formatValue(DIGIT_RADIX)}`, '', worked ? difference : '?'],
          [
            `From ${first} to ${last}?`,
            '',
            !worked ? '?' : position >= HALF_DIAL ? 'Yes: bit 1' : 'No: bit 0',
          ],
        ]}
      />
    </Figure>
  );
}
