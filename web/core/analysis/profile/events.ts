/** Sorts instructions by what they mean for the call stack, so that the rest cost nothing. */
import { decode, isSkip, targetWords, type Mnemonic } from '../../program/opcodes';
import { oncePer } from '../../base/memo';
import type { CodeMap } from './code-map';

export const StackEvent = {
  None: 0,
  Push: 1,
  /** `rcall .+0`, which only reserves stack. */
  Reserve: 2,
  Call: 3,
  Return: 4,
  /** An indirect jump or a restart, which may leave frames behind. */
  FarJump: 5,
} as const;

const BY_MNEMONIC: Partial<Record<Mnemonic, number>> = {
  push: StackEvent.Push,
  call: StackEvent.Call,
  rcall: StackEvent.Call,
  icall: StackEvent.Call,
  eicall: StackEvent.Call,
  ret: StackEvent.Return,
  reti: StackEvent.Return,
  ijmp: StackEvent.FarJump,
  eijmp: StackEvent.FarJump,
};

function eventAt(map: CodeMap, pcWords: number): number {
  const { flash } = map.program;
  const encoding = decode(flash[pcWords]);
  if (!encoding) return StackEvent.None;
  const { mnemonic } = encoding;
  if (mnemonic === 'jmp' || mnemonic === 'rjmp') {
    return targetWords(encoding, flash, pcWords) === 0 ? StackEvent.FarJump : StackEvent.None;
  }
  // A real call of the function that happens to come next is encoded the same way.
  const next = pcWords + 1;
  if (mnemonic === 'rcall' && targetWords(encoding, flash, pcWords) === next) {
    return map.startsRoutine(next) ? StackEvent.Call : StackEvent.Reserve;
  }
  return BY_MNEMONIC[mnemonic] ?? StackEvent.None;
}

/** One `StackEvent` for each word of flash. */
export const eventTableOf = oncePer((map: CodeMap): Uint8Array => {
  const table = new Uint8Array(map.program.flash.length);
  for (const { startBytes, endBytes } of map.program.loaded) {
    for (let pc = startBytes >> 1; 2 * pc < endBytes; pc++) table[pc] = eventAt(map, pc);
  }
  return table;
});

/** Whether the instruction can pass control to another function by a jump, a skip or falling through. */
function mayLeaveFunction({ program: { flash }, owners }: CodeMap, pcWords: number): boolean {
  const encoding = decode(flash[pcWords]);
  if (!encoding) return false;
  const owner = owners[pcWords];
  const lastWord = flash.length - 1;
  const furthest = isSkip(encoding.mnemonic) ? 3 : encoding.words;
  for (let step = encoding.words; step <= furthest; step++) {
    if (owners[(pcWords + step) & lastWord] !== owner) return true;
  }
  return owners[(targetWords(encoding, flash, pcWords) ?? pcWords) & lastWord] !== owner;
}

/** The word addresses of the jumps and the like that may change the call stack. A burst reports its calls and returns. */
export const frameChangersOf = oncePer((map: CodeMap): readonly number[] => {
  const events = eventTableOf(map);
  const found: number[] = [];
  for (const { startBytes, endBytes } of map.program.loaded) {
    for (let pc = startBytes >> 1; 2 * pc < endBytes; pc++) {
      if (events[pc] === StackEvent.Call || events[pc] === StackEvent.Return) continue;
      if (events[pc] > StackEvent.Push || mayLeaveFunction(map, pc)) found.push(pc);
    }
  }
  return found;
});
