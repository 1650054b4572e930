import { InvalidArgumentError } from 'commander';
import { formatCount } from '../core/format';

export function numberBetween(min: number, max: number, whole = true): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(
      `Give a ${whole ? 'whole ' : ''}number from ${min} to ${formatCount(max)}.`,
    );
  };
}
