/** Reading a number or a choice from a link, a form or the command line. */
import { InputError, quoted } from './errors';
import { formatCount } from './format';

export function parseNumber(text: string, min: number, max: number, whole = true): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  throw new InputError(
    `${quoted(text)} is not a ${whole ? 'whole ' : ''}number from ${formatCount(min)} to ${formatCount(max)}.`,
  );
}

export function parseChoice<T extends string>(text: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === text);
  if (choice !== undefined) return choice;
  throw new InputError(`${quoted(text)} is not one of ${choices.join(', ')}.`);
}
