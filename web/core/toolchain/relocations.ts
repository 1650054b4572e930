/** How an address or a constant gets into an instruction or into data: the `R_AVR_` types of ELF. */
import { formatAddress, formatCount, formatSigned, plural, withMinus } from '../base/format';

export const R_AVR = {
  NONE: 0,
  DATA_32: 1,
  PCREL_7: 2,
  PCREL_13: 3,
  DATA_16: 4,
  DATA_16_PM: 5,
  LO8_LDI: 6,
  HI8_LDI: 7,
  HH8_LDI: 8,
  LO8_LDI_NEG: 9,
  HI8_LDI_NEG: 10,
  HH8_LDI_NEG: 11,
  LO8_LDI_PM: 12,
  HI8_LDI_PM: 13,
  HH8_LDI_PM: 14,
  LO8_LDI_PM_NEG: 15,
  HI8_LDI_PM_NEG: 16,
  HH8_LDI_PM_NEG: 17,
  CALL: 18,
  LDI: 19,
  DISPLACEMENT_6: 20,
  ADIW_6: 21,
  MS8_LDI: 22,
  MS8_LDI_NEG: 23,
  LO8_LDI_GS: 24,
  HI8_LDI_GS: 25,
  DATA_8: 26,
  DATA_8_LO8: 27,
  DATA_8_HI8: 28,
  DATA_8_HLO8: 29,
  DIFF8: 30,
  DIFF16: 31,
  DIFF32: 32,
  PORT6: 34,
  PORT5: 35,
  DATA_32_PCREL: 36,
} as const;

interface Rule {
  /** How many bytes it changes. */
  readonly bytes: number;
  /** The bits of those bytes, read as a little-endian number, that take the field's bits in order. */
  readonly mask: number;
  /** The field, or why the value does not fit in it. */
  readonly field: (value: number, placeBytes: number) => number | string;
}

const LDI_BITS = 0x0f0f;

function inWords(bytes: number): number | string {
  if (bytes % 2 === 0) return bytes >> 1;
  return `Instructions lie at even addresses, and this refers to ${formatAddress(Math.abs(bytes))}. Put .balign 2 after any odd number of data bytes.`;
}

function relative(what: string, mask: number, reach: number, advice: string): Rule {
  const field: Rule['field'] = (value, placeBytes) => {
    if ((value - placeBytes) % 2 !== 0) return inWords(value % 2 ? value : placeBytes);
    const words = (value - placeBytes - 2) / 2;
    if (words >= -reach && words < reach) return words;
    const [limit, way] = words < 0 ? [reach, 'back'] : [reach - 1, 'forward'];
    return `This ${what} reaches ${plural(limit, 'word')} ${way}, and its target is ${formatCount(Math.abs(words))} away. ${advice}`;
  };
  return { bytes: 2, mask, field };
}

/** One byte of the value, for LDI and its like. */
function byteOf(index: number, sign = 1): Rule {
  return { bytes: 2, mask: LDI_BITS, field: (value) => (sign * value) >> (8 * index) };
}

/** One byte of an address that is counted in words. */
function wordByteOf(index: number, sign = 1): Rule {
  const field: Rule['field'] = (value) => {
    const words = inWords(sign * value);
    return typeof words === 'string' ? words : words >> (8 * index);
  };
  return { bytes: 2, mask: LDI_BITS, field };
}

/** Only the low 16 bits count, since the higher ones say which memory an address is in. */
function bounded(what: string, mask: number, [min, max]: [number, number], advice = ''): Rule {
  const field: Rule['field'] = (value) => {
    const low = Math.sign(value) * (Math.abs(value) & 0xffff);
    if (low >= min && low <= max && (value >= 0 || min < 0)) return value;
    return `${what} must be from ${withMinus(min)} to ${max}, and this is ${formatSigned(low || value)}.${advice}`;
  };
  return { bytes: 2, mask, field };
}

function data(bytes: number, field: Rule['field'] = (value) => value): Rule {
  return { bytes, mask: 2 ** (8 * bytes) - 1, field };
}

function wholeByte(value: number): number | string {
  if (value >= -256 && value <= 255) return value;
  return `One byte cannot hold ${formatAddress(value >>> 0)}. Use .word, or take a part of it with lo8() or hi8().`;
}

/** The first word holds the high bits of the address, and the second the low 16. */
function farTarget(value: number): number | string {
  const words = inWords(value);
  return typeof words === 'string' ? words : ((words >> 16) & 0x3f) | ((words & 0xffff) << 6);
}

/** A difference is in place already, and would change only if the linker shortened code. */
const UNCHANGED: Rule = { bytes: 0, mask: 0, field: () => 0 };

const RULES_BY_NAME: Record<keyof typeof R_AVR, Rule> = {
  NONE: UNCHANGED,
  DATA_32: data(4),
  PCREL_7: relative('branch', 0x03f8, 64, 'Branch the opposite way, over an RJMP to the target.'),
  PCREL_13: relative('instruction', 0x0fff, 2048, 'Use JMP or CALL, which reach all of flash.'),
  DATA_16: data(2),
  DATA_16_PM: data(2, inWords),
  LO8_LDI: byteOf(0),
  HI8_LDI: byteOf(1),
  HH8_LDI: byteOf(2),
  LO8_LDI_NEG: byteOf(0, -1),
  HI8_LDI_NEG: byteOf(1, -1),
  HH8_LDI_NEG: byteOf(2, -1),
  LO8_LDI_PM: wordByteOf(0),
  HI8_LDI_PM: wordByteOf(1),
  HH8_LDI_PM: wordByteOf(2),
  LO8_LDI_PM_NEG: wordByteOf(0, -1),
  HI8_LDI_PM_NEG: wordByteOf(1, -1),
  HH8_LDI_PM_NEG: wordByteOf(2, -1),
  CALL: { bytes: 4, mask: 0xffff01f1, field: farTarget },
  LDI: bounded('The constant', LDI_BITS, [-128, 255], ' Take one byte of it with lo8() or hi8().'),
  DISPLACEMENT_6: bounded('The displacement', 0x2c07, [0, 63]),
  ADIW_6: bounded('The constant of ADIW or SBIW', 0x00cf, [0, 63]),
  MS8_LDI: byteOf(3),
  MS8_LDI_NEG: byteOf(3, -1),
  LO8_LDI_GS: wordByteOf(0),
  HI8_LDI_GS: wordByteOf(1),
  DATA_8: data(1, wholeByte),
  DATA_8_LO8: data(1),
  DATA_8_HI8: data(1, (value) => value >> 8),
  DATA_8_HLO8: data(1, (value) => value >> 16),
  DIFF8: UNCHANGED,
  DIFF16: UNCHANGED,
  DIFF32: UNCHANGED,
  PORT6: bounded('The I/O address of IN or OUT', 0x060f, [0, 63]),
  PORT5: bounded('The I/O address of a bit instruction', 0x00f8, [0, 31]),
  DATA_32_PCREL: data(4, (value, placeBytes) => value - placeBytes),
};

const RULES: (Rule | undefined)[] = [];
for (const [name, type] of Object.entries(R_AVR)) {
  RULES[type] = RULES_BY_NAME[name as keyof typeof R_AVR];
}

/**
 * Puts `value`, which is the symbol plus the addend and counts bytes, in its field at `offset`.
 * `placeBytes` is the address of that offset. Gives a sentence for the user if it does not fit.
 */
export function applyRelocation(
  type: number,
  contents: Uint8Array,
  offset: number,
  value: number,
  placeBytes: number,
): string | undefined {
  const rule = RULES[type];
  if (!rule) return `The relocation type ${type} is not one for these chips.`;
  if (offset + rule.bytes > contents.length) return 'An address lies outside its section.';
  const field = rule.field(value, placeBytes);
  if (typeof field === 'string') return field;
  let bits = field;
  for (let i = 0; i < rule.bytes; i++) {
    const mask = (rule.mask >>> (8 * i)) & 0xff;
    if (mask === 0xff) {
      contents[offset + i] = bits;
      bits >>= 8;
      continue;
    }
    for (let bit = 1; bit <= mask; bit <<= 1) {
      if (!(mask & bit)) continue;
      contents[offset + i] = bits & 1 ? contents[offset + i] | bit : contents[offset + i] & ~bit;
      bits >>= 1;
    }
  }
  return undefined;
}

/** Sets to 0 the bits that a relocation fills. */
export function clearRelocation(type: number, contents: Uint8Array, offset: number): void {
  const { bytes, mask } = RULES[type] ?? UNCHANGED;
  for (let i = 0; i < bytes; i++) contents[offset + i] &= ~(mask >>> (8 * i));
}
