/** Reading a number or a choice from a link, a form or the command line. */
import { InputError, quoted } from './errors';
import { readNumber } from './typed-number';

/** For links and flags. They have always taken JavaScript's numbers, so there 1.000 is still 1. */
export function parseNumber(text: string, min: number, max: number, whole = true): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  return readNumber(text, { min, max, whole });
}

export function parseChoice<T extends string>(text: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === text);
  if (choice !== undefined) return choice;
  throw new InputError(`${quoted(text)} is not one of ${choices.join(', ')}.`);
}
