import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { recordOf } from './collections';
import { InputError, quoted } from './errors';
import { formatCount, plural } from './format';

export const toHex: (bytes: Uint8Array) => string = bytesToHex;

const MAX_HEX_CHARACTERS = 65_536;

export const HEX_SEPARATORS = /[\s,;:{}[\]"'\u200b]+/;

function withoutSeparators(text: string): string {
  return text
    .split(HEX_SEPARATORS)
    .map((token) => token.replace(/^0x([0-9a-f])$/i, '0$1').replace(/0x/gi, ''))
    .join('');
}

const NOT_A_DIGIT = /[^0-9a-f]/iu;

export function isHex(text: string): boolean {
  return !NOT_A_DIGIT.test(withoutSeparators(text));
}

/** Only the digits of what `parseHex` reads, however many they are. */
export function hexDigitsIn(text: string, what: string): string {
  const digits = withoutSeparators(text);
  const stray = NOT_A_DIGIT.exec(digits);
  if (!stray) return digits;
  throw new InputError(
    `${what} is not hex: it has ${quoted(stray[0])} after ${plural(stray.index, 'digit')}.`,
  );
}

/**
 * Reads hex as people paste it: in either case, with spaces, line breaks, commas, colons or `0x`,
 * or as a C array. `what` names the value in messages.
 */
export function parseHex(text: string, what: string, expectedBytes: number): Uint8Array {
  if (text.length > MAX_HEX_CHARACTERS) {
    throw new InputError(
      `${what} is too long: the limit is ${formatCount(MAX_HEX_CHARACTERS)} characters.`,
    );
  }
  const digits = hexDigitsIn(text, what);
  if (digits.length !== 2 * expectedBytes) {
    const found =
      digits.length % 2
        ? `an odd number of hex digits (${formatCount(digits.length)})`
        : plural(digits.length / 2, 'byte');
    throw new InputError(`${what} must be ${plural(expectedBytes, 'byte')}, but has ${found}.`);
  }
  return hexToBytes(digits);
}

export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

export function fromLittleEndian(bytes: Uint8Array): bigint {
  return BigInt(`0x0${bytesToHex(Uint8Array.from(bytes).reverse())}`);
}

/** The low `length` bytes of `value`, in two's complement if it is negative. */
export function toLittleEndian(value: bigint, length: number): Uint8Array {
  if (length === 0) return new Uint8Array();
  const digits = BigInt.asUintN(8 * length, value).toString(16);
  return hexToBytes(digits.padStart(2 * length, '0')).reverse();
}

/** Bit 8n is the lowest of byte n. */
export function bitIn(bytes: Uint8Array, bit: number): number {
  return (bytes[bit >> 3] >> (bit & 7)) & 1;
}

/** A copy with the given bits inverted, numbered as for `bitIn`. */
export function flipBits(bytes: Uint8Array, bits: readonly number[]): Uint8Array {
  const flipped = Uint8Array.from(bytes);
  for (const bit of bits) flipped[bit >> 3] ^= 1 << (bit & 7);
  return flipped;
}

/** Buffers by name, in hex. */
export type HexBuffers = Readonly<Record<string, string>>;

export function inHex(buffers: Readonly<Record<string, Uint8Array>>): HexBuffers {
  return recordOf(Object.keys(buffers), (name) => toHex(buffers[name]));
}

/** In hex. Text is taken as UTF-8. */
export function sha256Of(data: Uint8Array | string): string {
  return toHex(sha256(typeof data === 'string' ? utf8ToBytes(data) : data));
}
