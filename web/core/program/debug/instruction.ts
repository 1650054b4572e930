/** One instruction of a program, with its operands taken out of the opcode. */
import { IO_START, returnAddressBytes, type Chip } from '../chips';
import {
  chipHas,
  decode,
  isSkip,
  operandBits,
  targetWords,
  type Encoding,
  type Mnemonic,
} from '../opcodes';
import type { Program } from '../program';
import { oncePer } from '../../base/memo';

/** SREG's flags, from bit 0 up. */
export const FLAG_LETTERS = 'CZNVSHTI';

/** An operand that the instruction does not have is 0. */
export interface Instruction extends Encoding {
  readonly pcBytes: number;
  /** The numbers of the destination and source registers. */
  readonly d: number;
  readonly r: number;
  readonly constant: number;
  /** A bit of a register, or the number of a flag. */
  readonly bit: number;
  readonly displacement: number;
  /** The data address that the opcode itself names, an I/O register's included. */
  readonly address: number;
  /** Where a direct jump, call or branch leads. A relative one is not wrapped round the flash. */
  readonly targetBytes: number | undefined;
}

/** A narrow field names only the upper registers, or only the even ones. */
function registerOf(encoding: Encoding, opcode: number, letter: string): number {
  const width = 32 - Math.clz32(operandBits(encoding, 0xffff, letter));
  const field = operandBits(encoding, opcode, letter);
  if (width === 0 || width === 5) return field;
  if (encoding.mnemonic === 'movw') return 2 * field;
  return width === 2 ? 24 + 2 * field : 16 + field;
}

/** Undefined for an opcode that no ATmega has. */
export function decodeInstruction(flash: Uint16Array, pcBytes: number): Instruction | undefined {
  const pcWords = pcBytes >> 1;
  const opcode = flash[pcWords];
  const encoding = pcWords < flash.length ? decode(opcode) : undefined;
  if (!encoding || pcWords + encoding.words > flash.length) return undefined;
  // Spreading these into the result would take ten times as long.
  const { mnemonic, pattern, pointer, words } = encoding;
  const field = (letter: string): number => operandBits(encoding, opcode, letter);
  const target = targetWords(encoding, flash, pcWords);
  const direct = mnemonic === 'lds' || mnemonic === 'sts';
  const ioAddress = pattern.includes('A') ? IO_START + field('A') : 0;
  return {
    mnemonic,
    pattern,
    pointer,
    words,
    pcBytes,
    d: registerOf(encoding, opcode, 'd'),
    r: registerOf(encoding, opcode, 'r'),
    constant: field('K'),
    bit: field('b') | field('s'),
    displacement: field('q'),
    address: direct ? flash[pcWords + 1] : ioAddress,
    targetBytes: target === undefined ? undefined : 2 * target,
  };
}

/** Undefined for an opcode that the program's chip does not have. */
export function instructionAt({ flash, chip }: Program, pcBytes: number): Instruction | undefined {
  const instruction = decodeInstruction(flash, pcBytes);
  return instruction && chipHas(chip, instruction.mnemonic) ? instruction : undefined;
}

/** Every loaded word read as an instruction, since only running tells code from data. */
export const possibleInstructions = oncePer((program: Program): readonly Instruction[] => {
  const found: Instruction[] = [];
  for (const { startBytes, endBytes } of program.loaded) {
    for (let pcBytes = startBytes & ~1; pcBytes < endBytes; pcBytes += 2) {
      const instruction = instructionAt(program, pcBytes);
      if (instruction) found.push(instruction);
    }
  }
  return found;
});

export function wrapToFlash(chip: Chip, addressBytes: number): number {
  return (addressBytes + chip.flashBytes) % chip.flashBytes;
}

export function isBranch(mnemonic: Mnemonic): boolean {
  return mnemonic === 'brbs' || mnemonic === 'brbc';
}

const TWO_CYCLES =
  /^(f?mul(s|su)?|adiw|sbiw|ld|ldd|lds|st|std|sts|push|pop|sbi|cbi|rjmp|ijmp|eijmp)$/;

/** The fewest and most cycles, which differ for a branch or a skip. */
export function cycleRange(program: Program, instruction: Instruction): [number, number] {
  const { mnemonic, pcBytes } = instruction;
  if (isBranch(mnemonic)) return [1, 2];
  if (isSkip(mnemonic)) return [1, 1 + (decodeInstruction(program.flash, pcBytes + 2)?.words ?? 1)];
  const cycles = fixedCycles(mnemonic, returnAddressBytes(program.chip));
  return [cycles, cycles];
}

/** Of any but a branch or a skip. */
export function fixedCycles(mnemonic: Mnemonic, returnBytes: number): number {
  if (/^(call|reti?)$/.test(mnemonic)) return 2 + returnBytes;
  if (mnemonic.endsWith('call')) return 1 + returnBytes;
  if (/^(jmp|e?lpm)$/.test(mnemonic)) return 3;
  return TWO_CYCLES.test(mnemonic) ? 2 : 1;
}
