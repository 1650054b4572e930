import { InputError, quoted } from '../../base/errors';
import { plainNumber } from '../../base/typed-number';
import { ramBytesOf } from './memory';
import type { Profile } from './types';

const MEASURES = {
  cycles: ({ cycles }) => cycles,
  ram: ramBytesOf,
  stack: ({ stackBytes }) => stackBytes,
  heap: ({ heapBytes = 0 }) => heapBytes,
  flash: ({ flashBytes }) => flashBytes,
} satisfies Record<string, (profile: Profile) => number>;

export interface Budget {
  readonly name: keyof typeof MEASURES;
  readonly limit: number;
}

export interface BudgetVerdict extends Budget {
  readonly used: number;
  readonly met: boolean;
}

/** `cycles=1000000,ram=2048` */
export function parseBudgets(text: string): Budget[] {
  // A comma before a digit is part of a number.
  return text.split(/,(?!\d)/).map((part) => {
    const match = /^(cycles|ram|stack|heap|flash)[=:](.+)$/i.exec(part.trim());
    const digits = match?.[2].replaceAll('_', '') ?? '';
    const plain = plainNumber(digits, true);
    const limit = /^\d+((\.\d+)?e\d+)?$/i.test(plain) ? Number(plain) : NaN;
    if (!match || !Number.isSafeInteger(limit)) {
      throw new InputError(
        `The budget ${quoted(part)} must be cycles=N, ram=N, stack=N, heap=N or flash=N, with a whole number.`,
      );
    }
    return { name: match[1].toLowerCase() as Budget['name'], limit };
  });
}

/** A run that was cut off would have taken more cycles, so it meets no budget on them. */
export function judgeBudgets(profile: Profile, budgets: readonly Budget[]): BudgetVerdict[] {
  return budgets.map(({ name, limit }) => {
    const used = MEASURES[name](profile);
    const cutOff = name === 'cycles' && profile.stop === 'cycle-limit';
    return { name, limit, used, met: used <= limit && !cutOff };
  });
}
