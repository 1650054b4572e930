import type { ReactNode } from 'react';
import { DIGIT_RADIX } from '../../core/schemes/threebears/model/digits';
import type { BitMargin } from '../../core/schemes/protocol/data';
import { BEARS_DECISION, NIBBLE_UNIT } from '../../core/schemes/threebears/views/protocol/decision';
import type { DataIn } from '../../ui/lessons/runs';
import { formatValue } from '../../ui/lessons/values';
import { Figure, Table, type Worked } from './Figure';

const { modulus, lowest, lowestOne } = BEARS_DECISION;

/** The differences that Alice reads as 1. */
export const ONES = { first: lowestOne, last: lowest + modulus - 1 };

/** The cycle at which a decapsulation starts to read its bits. */
export function readingBits({ plan }: DataIn<'view=protocol'>): number {
  const reading = plan.find(({ title }) => /read/i.test(title));
  if (!reading) throw new Error('This run reads no bits.');
  return reading.start;
}

export function ReadOneBit({ of, worked }: Worked<BitMargin>): ReactNode {
  const { received: nibble, mask: digit, difference, bit } = of;
  const placed = NIBBLE_UNIT * nibble;
  const { first, last } = ONES;
  return (
    <Figure caption="One bit of a real decapsulation, run just now.">
      <Table
        mark={5}
        rows={[
          ['Bob’s nibble', `${nibble.toString(2).padStart(4, '0')} in binary`, nibble],
          ['Put back in its place', `${NIBBLE_UNIT} × ${nibble}`, placed],
          ['Alice’s own digit', '', digit],
          ['Take it away', `${placed} − ${digit}`, placed - digit],
          [
            `Modulo ${formatValue(DIGIT_RADIX)}`,
            `from ${formatValue(lowest)} to ${last}`,
            worked ? difference : '?',
          ],
          [`From ${first} to ${last}?`, '', !worked ? '?' : bit === 1 ? 'Yes: bit 1' : 'No: bit 0'],
        ]}
      />
    </Figure>
  );
}
