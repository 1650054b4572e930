/** The arguments of a function that the user chooses to call. */
import { InputError } from '../errors';
import { formatCount } from '../format';
import { bytesFromSeed } from '../kem/seed';

/** The most SRAM that any supported chip has. */
export const MAX_BUFFER_BYTES = 16_384;
export const MAX_VALUE = 0xffff;

function wholeNumber(text: string, min: number, max: number, what: string): number {
  const value = /^(\d+|0x[\da-f]+)$/i.test(text.trim()) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  throw new InputError(`${what} must be a whole number from ${min} to ${formatCount(max)}.`);
}

/** `what` names the argument in messages. */
export function parseBufferLength(text: string, what: string): number {
  return wholeNumber(text, 1, MAX_BUFFER_BYTES, `The length of ${what}`);
}

export function parseValue(text: string, what: string): number {
  return wholeNumber(text, 0, MAX_VALUE, `The value of ${what}`);
}

/** What a buffer holds unless its contents are given. The first argument has the label `arg1`. */
export function seededContents(seed: string, index: number, length: number): Uint8Array {
  return bytesFromSeed(seed, `arg${index + 1}`, length);
}
