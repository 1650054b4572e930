/** How Alice turns a nibble into a bit. */
import type { Decision } from '../../../protocol/data';
import { DIGIT_RADIX } from '../../model/digits';

/** A nibble is the top four bits of a digit, and the decision looks at the top five. */
export const NIBBLE_UNIT = DIGIT_RADIX / 16;
const LOWEST = 1 - DIGIT_RADIX / 4 - DIGIT_RADIX / 32;

/** The firmware's rule, (2 · nibble − top five bits + 8) mod 32 ≥ 16, on the whole digit. */
export const BEARS_DECISION: Decision = {
  modulus: DIGIT_RADIX,
  lowest: LOWEST,
  lowestOne: LOWEST + DIGIT_RADIX / 2,
  received: 'nibble',
  maskUnit: 'Digit',
  formula: `${NIBBLE_UNIT} × nibble − digit`,
};
