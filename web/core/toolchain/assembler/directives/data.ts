/** Numbers and strings. */
import { formatSigned, plural } from '../../../base/format';
import { R_AVR } from '../../relocations';
import { whyNotANumber } from '../advice';
import type { Assembly } from '../assembly';
import type { Cursor } from '../cursor';
import { readExpression } from '../expression';
import { shiftedData, writeLittleEndian } from '../fields';
import { type Integer } from '../integers';
import { Problem } from '../problem';
import type { Field } from '../sections';
import { isInteger, type Resolver, type Value } from '../values';
import { directivesOf, type Directive } from './directive';

function list(readOne: (assembly: Assembly, cursor: Cursor) => void): Directive {
  return (assembly, cursor) => {
    if (!cursor.peek()) return;
    do readOne(assembly, cursor);
    while (cursor.accept(','));
  };
}

const PARTS: Readonly<Partial<Record<string, Field>>> = {
  '1 lo8': shiftedData(R_AVR.DATA_8_LO8, 1, 0),
  '1 hi8': shiftedData(R_AVR.DATA_8_HI8, 1, 8),
  '1 hlo8': shiftedData(R_AVR.DATA_8_HLO8, 1, 16),
  '1 hh8': shiftedData(R_AVR.DATA_8_HLO8, 1, 16),
  '2 pm': shiftedData(R_AVR.DATA_16_PM, 2, 1),
  '2 gs': shiftedData(R_AVR.DATA_16_PM, 2, 1),
};

const PART = /(\w+)\(/y;

/** Reads such as `lo8(table)`, if that is next. */
function readPart(assembly: Assembly, cursor: Cursor, size: number): [Field, Value] | undefined {
  const start = cursor.at;
  const name = cursor.match(PART)?.[1];
  const field = name && PARTS[`${size} ${name.toLowerCase()}`];
  if (!field) return void (cursor.at = start);
  const value = readExpression(assembly, cursor);
  cursor.expect(')');
  return [field, value];
}

function integers(size: number): Directive {
  const limit = 2 ** (8 * size);
  const whole: Field = {
    relocation: { 1: R_AVR.DATA_8, 2: R_AVR.DATA_16, 4: R_AVR.DATA_32 }[size],
    write(bytes, offset, value) {
      writeLittleEndian(bytes, offset, size, value);
      if (value < limit && value >= -limit / 2) return undefined;
      return `${formatSigned(value)} does not fit in ${plural(size, 'byte')}, so its high bits are dropped.`;
    },
  };
  return list((assembly, cursor) => {
    const start = cursor.mark();
    const isMissing = cursor.peek() === ',' || !cursor.peek();
    if (isMissing) assembly.warn('A value is missing beside a comma, so 0 is stored for it.');
    if (cursor.peek() === '"')
      throw new Problem(
        'Text goes after .ascii, or after .asciz to end it with a zero.',
        cursor.operandFrom(start),
      );
    const [field, value] = readPart(assembly, cursor, size) ?? [
      whole,
      isMissing ? 0 : readExpression(assembly, cursor),
    ];
    // A 64-bit number that looks negative may have been written as a large one.
    const isLarge =
      size > 8 &&
      isInteger(value) &&
      value < 0 &&
      !/[-~]/.test(cursor.text.slice(start, cursor.at));
    assembly.fill(
      field,
      assembly.reserve(size),
      isLarge ? BigInt.asUintN(64, BigInt(value)) : value,
      cursor.since(start),
    );
  });
}

function strings(characterBytes: number, terminator: readonly number[]): Directive {
  const widened = (bytes: readonly number[]): readonly number[] =>
    characterBytes === 1
      ? bytes
      : bytes.flatMap((byte) => [byte, ...new Array<number>(characterBytes - 1).fill(0)]);
  return (assembly, cursor) => {
    while (cursor.peek()) {
      if (cursor.accept(',')) continue;
      const code = cursor.match(/<(\d+)>/y)?.[1];
      assembly.emit(widened(code ? [Number(code)] : [...cursor.stringBytes(), ...terminator]));
    }
  };
}

const FLOAT = /(?:0[a-z])?([+-]?)(?:(inf(?:inity)?)|(nan)|((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?))/iy;

/** GNU as rounds a tie upward, where IEEE 754 would round it to even. */
function justAbove(decimal: string): string {
  const [digits, exponent = '0'] = decimal.split(/e/i);
  if (Number(digits) === 0) return '0';
  return `${digits}${digits.includes('.') ? '' : '.'}${'0'.repeat(40)}1e${exponent}`;
}

function floats(size: 4 | 8): Directive {
  return list((assembly, cursor) => {
    const start = cursor.mark();
    const found = /^0x/i.test(cursor.text.slice(start, start + 2))
      ? undefined
      : cursor.match(FLOAT);
    if (!found) throw cursor.unexpected('a decimal number such as 1.5');
    const [, sign, infinity, notANumber, digits] = found;
    const bytes = new Uint8Array(size);
    const magnitude = infinity ? Infinity : Number(justAbove(digits ?? '0'));
    if (digits && !Number.isFinite(size === 4 ? Math.fround(magnitude) : magnitude)) {
      throw new Problem(`This number is too large for ${size} bytes.`, cursor.since(start));
    }
    const view = new DataView(bytes.buffer);
    if (size === 4) view.setFloat32(0, magnitude * (1 + Number.EPSILON), true);
    else view.setFloat64(0, magnitude, true);
    if (notANumber) bytes.fill(0xff)[size - 1] = 0x7f;
    if (sign === '-') bytes[size - 1] |= 0x80;
    assembly.emit(bytes);
  });
}

/** Seven bits to a byte, with the top bit set in all but the last. */
function leb128Of(value: Integer, isSigned: boolean): number[] {
  const bytes: number[] = [];
  for (let rest = isSigned || value >= 0 ? BigInt(value) : BigInt.asUintN(64, BigInt(value)); ;) {
    const low = Number(rest & 127n);
    rest >>= 7n;
    if (rest === (isSigned && low & 64 ? -1n : 0n)) return [...bytes, low];
    bytes.push(low | 128);
  }
}

/** The number that a value has come to by the end of the file. */
export function settled(assembly: Assembly, resolver: Resolver, written: Value): Integer {
  const value = resolver.resolve(written);
  if (isInteger(value)) return value;
  throw new Problem(
    `This must be a number by the end of the file. ${whyNotANumber(assembly, value).replace(' above', '')}`,
  );
}

function leb128(isSigned: boolean): Directive {
  return list((assembly, cursor) => {
    const value = readExpression(assembly, cursor);
    if (isInteger(value)) return assembly.emit(leb128Of(value, isSigned));
    assembly.requireStorage();
    const bytesOf = (resolver: Resolver): number[] =>
      leb128Of(settled(assembly, resolver, value), isSigned);
    assembly.addGap(
      (_, resolver) => bytesOf(resolver).length,
      (bytes, resolver) => bytes.set(bytesOf(resolver)),
    );
  });
}

export const DATA = directivesOf({
  '.byte .dc.b': integers(1),
  '.word .short .hword .2byte .dc .dc.w': integers(2),
  '.long .int .4byte .dc.l': integers(4),
  '.quad .8byte': integers(8),
  '.octa': integers(16),
  '.ascii': strings(1, []),
  '.asciz .string .string8': strings(1, [0]),
  '.string16': strings(2, [0]),
  '.string32': strings(4, [0]),
  '.string64': strings(8, [0]),
  '.float .single .dc.s': floats(4),
  '.double .dc.d': floats(8),
  '.uleb128': leb128(false),
  '.sleb128': leb128(true),
});
