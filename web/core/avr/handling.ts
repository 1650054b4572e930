/** Sorts a program's instructions once, so that the machine spends nothing on the plain ones. */
import { oncePer } from '../base/memo';
import { chipHas, decode, RCALL_NEXT, targetWords, type Mnemonic } from '../program/opcodes';
import type { Program } from '../program/program';
import { planOf, SINGLY } from './execute';

/** What the machine must do for an instruction, beyond running it. */
export const Handling = {
  Plain: 0,
  /** Flash that the program does not fill. */
  Outside: 1,
  Push: 2,
  Pop: 3,
  /** A jump that may aim past the end of flash. */
  FarJump: 4,
  Call: 5,
  Return: 6,
  ReturnFromInterrupt: 7,
  EnableInterrupts: 8,
  JumpToSelf: 9,
  Sleep: 10,
  Break: 11,
  WriteFlash: 12,
  Illegal: 13,
} as const;

/** Set in a plan's entry where a listener waits. The entry's `Handling` lies above these bits. */
export const WATCHED = 1 << 24;
/** Set beside `SINGLY` where only the instruction's next run is to be single. */
export const ONCE = 1 << 25;
const HANDLING_SHIFT = 26;

export function handlingIn(entry: number): number {
  return entry >> HANDLING_SHIFT;
}

const BY_MNEMONIC: Partial<Record<Mnemonic, number>> = {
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
const RJMP_TO_SELF = 0xcfff;

function handlingAt({ flash, chip }: Program, pcWords: number): number {
  const opcode = flash[pcWords];
  const encoding = decode(opcode);
  if (!encoding || !chipHas(chip, encoding.mnemonic)) return Handling.Illegal;
  if (opcode === SEI) return Handling.EnableInterrupts;
  if (opcode === RJMP_TO_SELF) return Handling.JumpToSelf;
  if (opcode === RCALL_NEXT) return Handling.Push;
  if (encoding.mnemonic !== 'jmp') return BY_MNEMONIC[encoding.mnemonic] ?? Handling.Plain;
  const target = targetWords(encoding, flash, pcWords) ?? 0;
  if (target === pcWords) return Handling.JumpToSelf;
  return target < flash.length ? Handling.Plain : Handling.FarJump;
}

/** A burst itself finds out whether a PUSH, POP, call or return needs its handling. */
const IN_BURSTS: readonly number[] = [
  Handling.Plain,
  Handling.Push,
  Handling.Pop,
  Handling.Call,
  Handling.Return,
];

function entryFor(opcode: number, handling: number): number {
  return (
    planOf(opcode) | (handling << HANDLING_SHIFT) | (IN_BURSTS.includes(handling) ? 0 : SINGLY)
  );
}

const sharedPlanOf = oncePer((program: Program): Int32Array => {
  const plan = new Int32Array(program.flash.length).fill(entryFor(0, Handling.Outside));
  for (const { startBytes, endBytes } of program.loaded) {
    for (let pc = startBytes >> 1; 2 * pc < endBytes; pc++) {
      plan[pc] = entryFor(program.flash[pc], handlingAt(program, pc));
    }
  }
  return plan;
});

/** A fresh plan, with one entry for each word of flash. */
export function planFor(program: Program): Int32Array {
  return sharedPlanOf(program).slice();
}
