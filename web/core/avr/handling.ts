/** Sorts a program's instructions once, so that the run loop spends nothing on the plain ones. */
import { chipHas, decode, targetWords, type Mnemonic } from './opcodes';
import type { Program } from './program';

export const Handling = {
  /** Flash that the program does not fill. */
  Outside: 0,
  Plain: 1,
  Add: 2,
  Subtract: 3,
  SubtractWithCarry: 4,
  SubtractImmediate: 5,
  SubtractImmediateWithCarry: 6,
  Negate: 7,
  SubtractFromWord: 8,
  MultiplyFraction: 9,
  ClearIoBit: 10,
  Push: 11,
  Pop: 12,
  Call: 13,
  Return: 14,
  ReturnFromInterrupt: 15,
  EnableInterrupts: 16,
  WrappingJump: 17,
  JumpToSelf: 18,
  Sleep: 19,
  Break: 20,
  WriteFlash: 21,
  Illegal: 22,
  /** A jump that may aim past the end of flash. */
  FarJump: 23,
} as const;

const BY_MNEMONIC: Partial<Record<Mnemonic, number>> = {
  add: Handling.Add,
  adc: Handling.Add,
  sub: Handling.Subtract,
  cp: Handling.Subtract,
  sbc: Handling.SubtractWithCarry,
  cpc: Handling.SubtractWithCarry,
  subi: Handling.SubtractImmediate,
  cpi: Handling.SubtractImmediate,
  sbci: Handling.SubtractImmediateWithCarry,
  neg: Handling.Negate,
  sbiw: Handling.SubtractFromWord,
  fmulsu: Handling.MultiplyFraction,
  cbi: Handling.ClearIoBit,
  push: Handling.Push,
  pop: Handling.Pop,
  call: Handling.Call,
  rcall: Handling.Call,
  icall: Handling.Call,
  eicall: Handling.Call,
  ijmp: Handling.FarJump,
  eijmp: Handling.FarJump,
  ret: Handling.Return,
  reti: Handling.ReturnFromInterrupt,
  sleep: Handling.Sleep,
  break: Handling.Break,
  spm: Handling.WriteFlash,
};

const SEI = 0x9478;
/** `rcall .+0` is how avr-gcc reserves a little stack. It is a push, not a call. */
const RCALL_NEXT = 0xd000;

function handlingAt({ flash, chip }: Program, pcWords: number): number {
  const encoding = decode(flash[pcWords]);
  if (!encoding || !chipHas(chip, encoding.mnemonic)) return Handling.Illegal;
  if (flash[pcWords] === SEI) return Handling.EnableInterrupts;
  if (flash[pcWords] === RCALL_NEXT) return Handling.Push;
  const special = BY_MNEMONIC[encoding.mnemonic];
  if (special !== undefined) return special;
  const target = targetWords(encoding, flash, pcWords);
  if (target === pcWords && encoding.mnemonic.endsWith('jmp')) return Handling.JumpToSelf;
  if (encoding.mnemonic === 'jmp') return Handling.FarJump;
  return target !== undefined && target < 0 ? Handling.WrappingJump : Handling.Plain;
}

const sorted = new WeakMap<Program, Uint8Array>();

/** A fresh table with one `Handling` for each word of flash. */
export function handlingTable(program: Program): Uint8Array {
  let table = sorted.get(program);
  if (!table) {
    table = new Uint8Array(program.flash.length);
    for (const { startBytes, endBytes } of program.loaded) {
      for (let pc = startBytes >> 1; 2 * pc < endBytes; pc++) table[pc] = handlingAt(program, pc);
    }
    sorted.set(program, table);
  }
  return table.slice();
}
