/** The instruction set of the classic ATmega cores, as the AVR instruction set manual encodes it. */
import type { Chip } from './chips';

/** Letters are operand bits: d and r registers, K a constant, k an address, q a displacement,
 * A an I/O address, b a bit number and s a flag. The first row that matches wins. */
const ENCODINGS = [
  ['nop', '0000 0000 0000 0000'],
  ['movw', '0000 0001 dddd rrrr'],
  ['muls', '0000 0010 dddd rrrr'],
  ['mulsu', '0000 0011 0ddd 0rrr'],
  ['fmul', '0000 0011 0ddd 1rrr'],
  ['fmuls', '0000 0011 1ddd 0rrr'],
  ['fmulsu', '0000 0011 1ddd 1rrr'],
  ['cpc', '0000 01rd dddd rrrr'],
  ['sbc', '0000 10rd dddd rrrr'],
  ['add', '0000 11rd dddd rrrr'],
  ['cpse', '0001 00rd dddd rrrr'],
  ['cp', '0001 01rd dddd rrrr'],
  ['sub', '0001 10rd dddd rrrr'],
  ['adc', '0001 11rd dddd rrrr'],
  ['and', '0010 00rd dddd rrrr'],
  ['eor', '0010 01rd dddd rrrr'],
  ['or', '0010 10rd dddd rrrr'],
  ['mov', '0010 11rd dddd rrrr'],
  ['cpi', '0011 KKKK dddd KKKK'],
  ['sbci', '0100 KKKK dddd KKKK'],
  ['subi', '0101 KKKK dddd KKKK'],
  ['ori', '0110 KKKK dddd KKKK'],
  ['andi', '0111 KKKK dddd KKKK'],
  ['ld', '1000 000d dddd 0000', 'Z'],
  ['ld', '1000 000d dddd 1000', 'Y'],
  ['st', '1000 001r rrrr 0000', 'Z'],
  ['st', '1000 001r rrrr 1000', 'Y'],
  ['ldd', '10q0 qq0d dddd 0qqq', 'Z'],
  ['ldd', '10q0 qq0d dddd 1qqq', 'Y'],
  ['std', '10q0 qq1r rrrr 0qqq', 'Z'],
  ['std', '10q0 qq1r rrrr 1qqq', 'Y'],
  ['lds', '1001 000d dddd 0000'],
  ['ld', '1001 000d dddd 0001', 'Z+'],
  ['ld', '1001 000d dddd 0010', '-Z'],
  ['lpm', '1001 000d dddd 0100', 'Z'],
  ['lpm', '1001 000d dddd 0101', 'Z+'],
  ['elpm', '1001 000d dddd 0110', 'Z'],
  ['elpm', '1001 000d dddd 0111', 'Z+'],
  ['ld', '1001 000d dddd 1001', 'Y+'],
  ['ld', '1001 000d dddd 1010', '-Y'],
  ['ld', '1001 000d dddd 1100', 'X'],
  ['ld', '1001 000d dddd 1101', 'X+'],
  ['ld', '1001 000d dddd 1110', '-X'],
  ['pop', '1001 000d dddd 1111'],
  ['sts', '1001 001r rrrr 0000'],
  ['st', '1001 001r rrrr 0001', 'Z+'],
  ['st', '1001 001r rrrr 0010', '-Z'],
  ['st', '1001 001r rrrr 1001', 'Y+'],
  ['st', '1001 001r rrrr 1010', '-Y'],
  ['st', '1001 001r rrrr 1100', 'X'],
  ['st', '1001 001r rrrr 1101', 'X+'],
  ['st', '1001 001r rrrr 1110', '-X'],
  ['push', '1001 001r rrrr 1111'],
  ['com', '1001 010d dddd 0000'],
  ['neg', '1001 010d dddd 0001'],
  ['swap', '1001 010d dddd 0010'],
  ['inc', '1001 010d dddd 0011'],
  ['asr', '1001 010d dddd 0101'],
  ['lsr', '1001 010d dddd 0110'],
  ['ror', '1001 010d dddd 0111'],
  ['dec', '1001 010d dddd 1010'],
  ['jmp', '1001 010k kkkk 110k'],
  ['call', '1001 010k kkkk 111k'],
  ['bset', '1001 0100 0sss 1000'],
  ['bclr', '1001 0100 1sss 1000'],
  ['ijmp', '1001 0100 0000 1001'],
  ['eijmp', '1001 0100 0001 1001'],
  ['ret', '1001 0101 0000 1000'],
  ['icall', '1001 0101 0000 1001'],
  ['reti', '1001 0101 0001 1000'],
  ['eicall', '1001 0101 0001 1001'],
  ['sleep', '1001 0101 1000 1000'],
  ['break', '1001 0101 1001 1000'],
  ['wdr', '1001 0101 1010 1000'],
  ['lpm', '1001 0101 1100 1000'],
  ['elpm', '1001 0101 1101 1000'],
  ['spm', '1001 0101 1110 1000'],
  ['adiw', '1001 0110 KKdd KKKK'],
  ['sbiw', '1001 0111 KKdd KKKK'],
  ['cbi', '1001 1000 AAAA Abbb'],
  ['sbic', '1001 1001 AAAA Abbb'],
  ['sbi', '1001 1010 AAAA Abbb'],
  ['sbis', '1001 1011 AAAA Abbb'],
  ['mul', '1001 11rd dddd rrrr'],
  ['in', '1011 0AAd dddd AAAA'],
  ['out', '1011 1AAr rrrr AAAA'],
  ['rjmp', '1100 kkkk kkkk kkkk'],
  ['rcall', '1101 kkkk kkkk kkkk'],
  ['ldi', '1110 KKKK dddd KKKK'],
  ['brbs', '1111 00kk kkkk ksss'],
  ['brbc', '1111 01kk kkkk ksss'],
  ['bld', '1111 100d dddd 0bbb'],
  ['bst', '1111 101d dddd 0bbb'],
  ['sbrc', '1111 110r rrrr 0bbb'],
  ['sbrs', '1111 111r rrrr 0bbb'],
] as const;

/** Only XMEGA cores have these. A listing names them, but to the machine they are illegal. */
const XMEGA_ENCODINGS = [
  ['xch', '1001 001d dddd 0100', 'Z'],
  ['las', '1001 001d dddd 0101', 'Z'],
  ['lac', '1001 001d dddd 0110', 'Z'],
  ['lat', '1001 001d dddd 0111', 'Z'],
  ['des', '1001 0100 KKKK 1011'],
  ['spm', '1001 0101 1111 1000', 'Z+'],
] as const;

export type Mnemonic = (typeof ENCODINGS)[number][0];
export type XmegaMnemonic = (typeof XMEGA_ENCODINGS)[number][0];

export interface Encoding<Name extends string = Mnemonic> {
  readonly mnemonic: Name;
  /** The opcode's 16 bits, most significant first. */
  readonly pattern: string;
  /** How a load or store uses its pointer register, such as `X+`. */
  readonly pointer: string | undefined;
  readonly words: 1 | 2;
}

const TWO_WORDS = ['lds', 'sts', 'jmp', 'call'];

/** The bits of an opcode that the pattern marks with any of `letters`. */
export function maskOf(pattern: string, letters: string): number {
  return [...pattern].reduce((mask, letter) => 2 * mask + Number(letters.includes(letter)), 0);
}

function encodingsOf<Name extends string>(
  rows: readonly (readonly [Name, string, string?])[],
): Encoding<Name>[] {
  return rows.map(([mnemonic, spaced, pointer]) => ({
    mnemonic,
    pattern: spaced.replaceAll(' ', ''),
    pointer,
    words: TWO_WORDS.includes(mnemonic) ? 2 : 1,
  }));
}

function decoderOf<Name extends string>(
  encodings: readonly Encoding<Name>[],
): (opcode: number) => Encoding<Name> | undefined {
  const table = encodings.map((encoding) => ({
    mask: maskOf(encoding.pattern, '01'),
    bits: maskOf(encoding.pattern, '1'),
    encoding,
  }));
  // Only a few rows can match an opcode with a given high byte.
  const byHighByte = Array.from({ length: 256 }, (_, high) =>
    table.filter(({ mask, bits }) => (high & (mask >> 8)) === bits >> 8),
  );
  return (opcode) => {
    for (const row of byHighByte[opcode >> 8]) {
      if ((opcode & row.mask) === row.bits) return row.encoding;
    }
    return undefined;
  };
}

export const OPCODES: readonly Encoding[] = encodingsOf<Mnemonic>(ENCODINGS);
export const XMEGA_OPCODES = encodingsOf<XmegaMnemonic>(XMEGA_ENCODINGS);

/** Undefined for a reserved opcode. */
export const decode = decoderOf(OPCODES);

export const decodeXmega = decoderOf(XMEGA_OPCODES);

/** The usual names of the instructions that take a flag's number, by that number. */
export const FLAG_ALIASES = {
  brbs: ['brcs', 'breq', 'brmi', 'brvs', 'brlt', 'brhs', 'brts', 'brie'],
  brbc: ['brcc', 'brne', 'brpl', 'brvc', 'brge', 'brhc', 'brtc', 'brid'],
  bset: ['sec', 'sez', 'sen', 'sev', 'ses', 'seh', 'set', 'sei'],
  bclr: ['clc', 'clz', 'cln', 'clv', 'cls', 'clh', 'clt', 'cli'],
} satisfies Partial<Record<Mnemonic, string[]>>;

/** The operand whose bits the pattern marks with `letter`. */
export function operandBits({ pattern }: Encoding<string>, opcode: number, letter: string): number {
  let value = 0;
  for (let i = 0; i < 16; i++) {
    if (pattern[i] === letter) value = (value << 1) | ((opcode >> (15 - i)) & 1);
  }
  return value;
}

/** The extended forms exist only where there is enough flash to need them. */
export function chipHas(chip: Chip, mnemonic: Mnemonic): boolean {
  if (mnemonic === 'elpm') return chip.flashBytes > 0x10000;
  if (mnemonic === 'eijmp' || mnemonic === 'eicall') return chip.flashBytes > 0x20000;
  return true;
}

const SKIPS = new Set<Mnemonic>(['cpse', 'sbrc', 'sbrs', 'sbic', 'sbis']);

export function isSkip(mnemonic: Mnemonic): boolean {
  return SKIPS.has(mnemonic);
}

/** Where a direct jump, call or branch leads. A relative one is not wrapped round the flash. */
export function targetWords(
  encoding: Encoding,
  flash: Uint16Array,
  pcWords: number,
): number | undefined {
  const opcode = flash[pcWords];
  switch (encoding.mnemonic) {
    case 'jmp':
    case 'call':
      return (operandBits(encoding, opcode, 'k') << 16) | flash[pcWords + 1];
    case 'rjmp':
    case 'rcall':
      return pcWords + 1 + ((operandBits(encoding, opcode, 'k') << 20) >> 20);
    case 'brbs':
    case 'brbc':
      return pcWords + 1 + ((operandBits(encoding, opcode, 'k') << 25) >> 25);
    default:
      return undefined;
  }
}

/** `rcall .+0` is how avr-gcc reserves a little stack. It is a push, not a call. */
export const RCALL_NEXT = 0xd000;
