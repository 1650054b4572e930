import { InvalidArgumentError } from 'commander';
import { messageOf } from '../core/errors';
import { parseNumber } from '../core/parse';

/** Commander names the option when its parser throws this kind of error. */
export function numberBetween(min: number, max: number, whole = true): (text: string) => number {
  return (text) => {
    try {
      return parseNumber(text, min, max, whole);
    } catch (error) {
      throw new InvalidArgumentError(messageOf(error));
    }
  };
}
