/** The kinds of field that several screens have. */
import { CLOCK_MHZ } from '../../core/program/chips';
import { DEFAULT_SEED, requireSeed } from '../../core/run/kem/seed';
import { parseChoice, parseNumber } from '../../core/base/parse';
import { alwaysWritten, field, optional, type Field } from './fields';

export function choice<T extends string>(
  name: string,
  choices: readonly T[],
  usual: NoInfer<T>,
): Field<T, unknown> {
  return field({ name, default: usual, parse: (text) => parseChoice(text, choices) });
}

export function optionalChoice<T extends string>(
  name: string,
  choices: readonly T[],
): Field<T | undefined, unknown> {
  return optional({ name, parse: (text) => parseChoice(text, choices) });
}

export const ZERO_OR_ONE = {
  parse: (text: string): boolean => parseChoice(text, ['0', '1']) === '1',
  format: (on: boolean): string => (on ? '1' : '0'),
};

export function flag(name: string, usual = false): Field<boolean, unknown> {
  return field({ name, default: usual, ...ZERO_OR_ONE });
}

/** For a value that the fields above it leave no use for. It is neither read nor written. */
export function unused<T>(): Field<T | undefined, unknown> {
  return { read: () => undefined, write: () => ({}) };
}

export const SEED = field({ name: 'seed', default: DEFAULT_SEED, parse: requireSeed });

export const WRITTEN_SEED = alwaysWritten({
  name: 'seed',
  defaultIn: () => DEFAULT_SEED,
  parse: requireSeed,
});

export const CLOCK = field<number>({
  name: 'clock',
  default: CLOCK_MHZ.default,
  parse: (text) => parseNumber(text, CLOCK_MHZ.min, CLOCK_MHZ.max, false),
});
