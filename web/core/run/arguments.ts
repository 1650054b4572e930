/** The arguments of a function that the user chooses to call. */
import { parseHex } from '../base/bytes';
import { InputError, quoted } from '../base/errors';
import { formatCount } from '../base/format';
import { bytesFromSeed } from './kem/seed';
import { MAX_ARGUMENTS, type CallArgument } from './call';

/** The most SRAM that any supported chip has. */
const MAX_BUFFER_BYTES = 16_384;
const MAX_VALUE = 0xffff;

function wholeNumber(text: string, min: number, max: number, what: string): number {
  const value = /^(\d+|0x[\da-f]+)$/i.test(text.trim()) ? Number(text) : NaN;
  if (value >= min && value <= max) return value;
  throw new InputError(`${what} must be a whole number from ${min} to ${formatCount(max)}.`);
}

/** What a buffer holds unless its contents are given. The first argument has the label `arg1`. */
export function seededContents(seed: string, index: number, length: number): Uint8Array {
  return bytesFromSeed(seed, `arg${index + 1}`, length);
}

/** `secret:N` or `public:N` points to N bytes, from the seed or in hex after `=`. `value:N` is the number. */
function parseArgument(text: string, index: number, seed: string): CallArgument {
  const what = `argument ${index + 1}, ${quoted(text)},`;
  const [, kind, number, hex] = /^(secret|public|value):([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
  if (kind === 'value' && hex === undefined) {
    return { kind, value: wholeNumber(number, 0, MAX_VALUE, `The value of ${what}`) };
  }
  if (kind !== 'secret' && kind !== 'public') {
    throw new InputError(
      `Argument ${index + 1}, ${quoted(text)}, must be secret:N, public:N or value:N.`,
    );
  }
  const length = wholeNumber(number, 1, MAX_BUFFER_BYTES, `The length of ${what}`);
  return {
    kind,
    bytes:
      hex === undefined
        ? seededContents(seed, index, length)
        : parseHex(hex, `Argument ${index + 1}`, length),
  };
}

export function parseArguments(texts: readonly string[], seed: string): CallArgument[] {
  if (texts.length > MAX_ARGUMENTS) {
    throw new InputError(`There are too many arguments: the limit is ${MAX_ARGUMENTS}.`);
  }
  return texts.map((text, i) => parseArgument(text, i, seed));
}

/** Arguments typed on one line, with commas or spaces between. There a bare number is a length. */
export function splitArguments(line: string): string[] {
  return line
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((text) => text.replace(/^(?=\d)/, 'public:'));
}
