/** The places in instructions and data that may wait for a label, or for the linker. */
import { formatSigned } from '../../base/format';
import { applyRelocation, R_AVR } from '../relocations';
import type { Assembly } from './assembly';
import type { Cursor } from './cursor';
import { readExpression } from './expression';
import { low32, type Integer } from './integers';
import { Problem } from './problem';
import type { Field } from './sections';
import type { Value } from './values';

export function fillField(
  type: number,
  bytes: Uint8Array,
  offset: number,
  value: Integer,
  placeBytes = 0,
): void {
  const failure = applyRelocation(type, bytes, offset, low32(value), placeBytes);
  if (failure) throw new Problem(failure);
}

export function plainField(relocation: number): Field {
  return {
    relocation,
    write: (bytes, offset, value) => fillField(relocation, bytes, offset, value),
  };
}

/** The linker allows for the high bits of an address, but a constant must fit as it is. */
export function boundedField(
  relocation: number,
  min: number,
  max: number,
  what: string,
  advice = '',
): Field {
  const type = relocation === R_AVR.LDI ? R_AVR.LO8_LDI : relocation;
  return {
    relocation,
    write(bytes, offset, value) {
      if (value < min || value > max)
        throw new Problem(`${what}, and this is ${formatSigned(value)}.${advice}`);
      fillField(type, bytes, offset, value);
    },
  };
}

export function writeLittleEndian(
  bytes: Uint8Array,
  offset: number,
  size: number,
  value: Integer,
): void {
  if (size <= 4) {
    for (let i = 0, bits = low32(value); i < size; i++, bits >>= 8) bytes[offset + i] = bits;
  } else {
    for (let i = 0, bits = BigInt(value); i < size; i++, bits >>= 8n)
      bytes[offset + i] = Number(bits & 255n);
  }
}

/** Bits of a value from `shift` up, for `.byte lo8(…)` and `.word pm(…)`. */
export function shiftedData(relocation: number, size: number, shift: number): Field {
  return {
    relocation,
    write: (bytes, offset, value) => writeLittleEndian(bytes, offset, size, low32(value) >> shift),
  };
}

/** One byte of a value, and of its negative. */
function selector(relocation: number, negated: number, shift: number): [Field, Field] {
  const field = (type: number, sign: number): Field => ({
    relocation: type,
    write: (bytes, offset, value) =>
      fillField(R_AVR.LO8_LDI, bytes, offset, (sign * low32(value)) >> shift),
  });
  return [field(relocation, 1), field(negated, -1)];
}

const SELECTORS: Readonly<Partial<Record<string, [plain: Field, negated: Field]>>> = {
  lo8: selector(R_AVR.LO8_LDI, R_AVR.LO8_LDI_NEG, 0),
  hi8: selector(R_AVR.HI8_LDI, R_AVR.HI8_LDI_NEG, 8),
  hh8: selector(R_AVR.HH8_LDI, R_AVR.HH8_LDI_NEG, 16),
  hlo8: selector(R_AVR.HH8_LDI, R_AVR.HH8_LDI_NEG, 16),
  hhi8: selector(R_AVR.MS8_LDI, R_AVR.MS8_LDI_NEG, 24),
  pm_lo8: selector(R_AVR.LO8_LDI_PM, R_AVR.LO8_LDI_PM_NEG, 1),
  pm_hi8: selector(R_AVR.HI8_LDI_PM, R_AVR.HI8_LDI_PM_NEG, 9),
  pm_hh8: selector(R_AVR.HH8_LDI_PM, R_AVR.HH8_LDI_PM_NEG, 17),
  gs_lo8: selector(R_AVR.LO8_LDI_GS, R_AVR.LO8_LDI_PM_NEG, 1),
  gs_hi8: selector(R_AVR.HI8_LDI_GS, R_AVR.HI8_LDI_PM_NEG, 9),
  gs_hh8: selector(R_AVR.HH8_LDI_PM, R_AVR.HH8_LDI_PM_NEG, 17),
};

const SELECTION = /((?:pm_)?(?:lo|hi|hh)8|hlo8|hhi8)\((?:(-\()?(pm|gs)\()?(-\()?/y;

/** Reads such as `hi8(-(table + 2))`, if that is next. These are fixed forms, not functions. */
export function readSelectedByte(assembly: Assembly, cursor: Cursor): [Field, Value] | undefined {
  const start = cursor.mark();
  const found = cursor.match(SELECTION);
  if (!found) return undefined;
  const [, name, outerMinus, inWords, innerMinus] = found;
  const fields = SELECTORS[inWords ? `${inWords}_${name}` : name];
  if (!fields)
    throw new Problem(
      `${inWords}() can stand inside lo8(), hi8() or hh8(), but not ${name}().`,
      cursor.operandFrom(start),
    );
  const value = readExpression(assembly, cursor);
  cursor.expect(')');
  for (const opened of [outerMinus, inWords, innerMinus]) {
    if (opened && !cursor.accept(')')) {
      throw new Problem(
        `Once ${name}( is followed by -( or pm(, those brackets must hold all the rest, as in ${name}(-(a - 1)). Put any other sum in brackets of its own.`,
        cursor.operandFrom(start),
      );
    }
  }
  if (cursor.peek() && cursor.peek() !== ',') {
    throw new Problem(
      `${name}() must hold the whole constant. Move the rest inside its brackets.`,
      cursor.operandFrom(start),
    );
  }
  return [fields[Number(!outerMinus !== !innerMinus)], value];
}
