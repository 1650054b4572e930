/** Operands for a MAC that runs alone, on the chip or in the toy model. */
import { InputError, quoted } from '../../base/errors';
import { formatCount } from '../../base/format';
import { inAscii, ungrouped } from '../../base/typed-number';
import { floorMod, REAL_SHAPE, type MacOperands, type Shape } from './model/shape';
import { BearsModel, MATRIX_SEED_BYTES, Purpose } from './model/threebears';
import { elementFromSeed } from './seed';
import { BABYBEAR } from './descriptor';
import { bytesFromSeed } from '../../run/kem/seed';

export const OPERAND_NAMES = ['a', 'b', 'r'] as const;
const MAX_OPERAND_CHARACTERS = 4096;

export type OperandPreset = 'example' | 'random' | 'noise' | 'small' | 'ones';

/** The first is the default. */
export function presetsOf(shape: Shape): readonly OperandPreset[] {
  return shape === REAL_SHAPE
    ? ['random', 'noise', 'small', 'ones']
    : ['example', 'random', 'small', 'ones'];
}

export function presetOperands(
  { lambda, modulus }: Shape,
  preset: OperandPreset,
  seed: string,
): MacOperands {
  switch (preset) {
    case 'example':
      return { r: 0n, a: 31415926535897n, b: 27182818284590n };
    case 'random': {
      const [r, a, b] = ['r', 'a', 'b'].map((name) =>
        floorMod(elementFromSeed(seed, name), modulus),
      );
      return { r, a, b };
    }
    case 'noise': {
      const model = new BearsModel(BABYBEAR.parameters);
      const a = model.matrixEntry(bytesFromSeed(seed, 'a', MATRIX_SEED_BYTES), 0, 0);
      return { r: 0n, a, b: model.noise(Purpose.Keygen, bytesFromSeed(seed, 'b', 40), 0) };
    }
    case 'small':
      return { r: 1n, a: 3n + 5n * lambda, b: 7n + 2n * lambda };
    case 'ones': {
      const ones = lambda * lambda - 1n;
      return { r: ones, a: ones, b: ones };
    }
  }
}

export function describeRange(shape: Shape): string {
  return shape === REAL_SHAPE
    ? '0 to 2N − 1, where N = 2^3120 − 2^1560 − 1'
    : `0 to 2N − 1 = ${formatCount(2n * shape.modulus - 1n)}`;
}

/** A whole number, most significant digit first: hex after `0x` or if it has a letter, else decimal. */
export function parseOperand(text: string, name: string, shape: Shape): bigint {
  if (text.length > MAX_OPERAND_CHARACTERS) {
    throw new InputError(
      `Operand ${name} is too long: the limit is ${formatCount(MAX_OPERAND_CHARACTERS)} characters.`,
    );
  }
  const match = /^([-−+]?)(0x)?([0-9a-f]+)$/i.exec(text.replace(/[\s,_']/g, ''));
  // 1e9 could be a billion or hex, so it is not guessed at.
  if (!match || /^\s*\d+e\d+\s*$/i.test(text))
    throw new InputError(
      `Operand ${name} must be a whole number in decimal, or in hex after 0x, not ${quoted(text)}.`,
    );
  const [, sign, prefix, digits] = match;
  const value = BigInt(prefix || /[a-f]/i.test(digits) ? `0x${digits}` : digits);
  if ((sign !== '' && sign !== '+' && value > 0n) || value >= 2n * shape.modulus) {
    throw new InputError(
      `Operand ${name} is out of range. It must be from ${describeRange(shape)}.`,
    );
  }
  return value;
}

/** Hex without its `0x` is taken only at a length that nobody reaches by a slip of the finger. */
const LEAST_BARE_HEX_DIGITS = 32;

/** The same from a field, where a stray letter or a decimal comma is refused and not read past. */
export function readOperand(text: string, name: string, shape: Shape): bigint {
  if (text.length > MAX_OPERAND_CHARACTERS) return parseOperand(text, name, shape);
  const ascii = inAscii(text);
  if (/^[-+]?0x/i.test(ascii)) return parseOperand(ascii, name, shape);
  const digits = ascii.includes('.') ? ascii : (ungrouped(ascii) ?? ascii);
  if (/[.,]/.test(digits)) {
    throw new InputError(
      `Operand ${name} must be a whole number, not ${quoted(text)}. It takes no point, and a comma only between thousands.`,
    );
  }
  if (
    /^(?!\d+e\d+$)[\d _']*[a-f][\da-f _']*$/i.test(digits) &&
    digits.length < LEAST_BARE_HEX_DIGITS
  ) {
    throw new InputError(
      `Operand ${name} has a letter in it: ${quoted(text)}. Take that out, or begin with 0x for hex.`,
    );
  }
  return parseOperand(digits, name, shape);
}

/** Decimal while it is short enough to read. */
export function formatOperand(value: bigint): string {
  return value < 10n ** 20n ? value.toString() : `0x${value.toString(16)}`;
}
