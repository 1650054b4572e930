/** Which of a file's symbols the profile treats as functions. */
import type { ElfSymbol } from '../avr/elf';
import { decode, isSkip, targetWords } from '../avr/opcodes';
import type { CodeSymbol, Program } from '../avr/program';

/** The linker script's markers, which lie in code but name none. */
const MARKER = /^(__(ctors|dtors|trampolines)_(start|end)|__data_load_(start|end)|_etext)$/;
export const NEVER_FALLS_THROUGH = ['ret', 'reti', 'jmp', 'rjmp', 'ijmp', 'eijmp'];
const NOP = 0;

/** Of the symbols at one address, the lowest is the one that a person would look for. */
function obscurity({ name, size, kind, global }: ElfSymbol): number {
  const underscores = Math.min(name.search(/[^_]|$/), 3);
  // Every unused vector is an alias of __bad_interrupt.
  const vector = name.startsWith('__vector_');
  return (
    (size ? 0 : 32) + (kind === 'label' ? 16 : 0) + (global ? 0 : 8) + 4 * +vector + underscores
  );
}

/** One symbol for each address in code that has any, in order of address. */
export function namedAddresses(program: Program, preferred?: string): Map<number, ElfSymbol> {
  const best = new Map<number, ElfSymbol>();
  const symbols = program.elf.symbols
    .filter(({ name, value, section }) => section?.executable && name && value % 2 === 0)
    .filter(({ name }) => !MARKER.test(name))
    .sort((a, b) => a.value - b.value || obscurity(a) - obscurity(b));
  for (const symbol of symbols) {
    const first = best.get(symbol.value);
    if (!first) best.set(symbol.value, symbol);
    else if (symbol.name === preferred) best.set(symbol.value, { ...first, name: preferred });
  }
  return best;
}

/** The byte addresses that are called, and those that are fallen or branched into. */
function waysIn({ flash, loaded }: Program): { called: Set<number>; flowedInto: Set<number> } {
  const called = new Set<number>();
  const flowedInto = new Set<number>();
  for (const { startBytes, endBytes } of loaded) {
    let flowing = false;
    let skippable = false;
    for (let pc = startBytes >> 1; 2 * pc < endBytes;) {
      if (flowing) flowedInto.add(2 * pc);
      const encoding = decode(flash[pc]);
      const mnemonic = encoding?.mnemonic;
      const target = encoding && targetWords(encoding, flash, pc);
      if (target !== undefined) {
        if (mnemonic === 'brbs' || mnemonic === 'brbc') flowedInto.add(2 * target);
        // The jump at the reset vector starts the program as a call would.
        else if (pc === 0 || mnemonic === 'call') called.add(2 * target);
        else if (mnemonic === 'rcall' && target !== pc + 1) called.add(2 * target);
      }
      // The assembler pads with NOPs, which say nothing of the flow.
      if (flash[pc] !== NOP) {
        flowing = mnemonic !== undefined && (skippable || !NEVER_FALLS_THROUGH.includes(mnemonic));
      }
      skippable = mnemonic !== undefined && isSkip(mnemonic);
      pc += encoding?.words ?? 1;
    }
  }
  return { called, flowedInto };
}

/**
 * In order of address. One may lie inside another, as a second entry does. A local label such as
 * a loop's head stays part of the routine before it, unless it is called or stands apart.
 */
export function routinesOf(program: Program, names: ReadonlyMap<number, ElfSymbol>): CodeSymbol[] {
  let ways: ReturnType<typeof waysIn> | undefined;
  const standsApart = (address: number): boolean => {
    ways ??= waysIn(program);
    return ways.called.has(address) || !ways.flowedInto.has(address);
  };

  const routines: { name: string; startBytes: number; endBytes: number }[] = [];
  let sizedTo = 0;
  let unsized: (typeof routines)[number] | undefined;
  for (const { name, value, size, kind, global, section } of names.values()) {
    const inside = value < sizedTo;
    if (size === 0 && kind === 'label') {
      if (inside) continue;
      if (unsized && !global && name !== 'main' && !standsApart(value)) continue;
    }
    if (unsized) unsized.endBytes = Math.min(unsized.endBytes, value);
    const limit = inside ? sizedTo : section ? section.address + section.size : value;
    const routine = { name, startBytes: value, endBytes: size ? value + size : limit };
    unsized = size ? undefined : routine;
    if (size) sizedTo = Math.max(sizedTo, routine.endBytes);
    if (kind !== 'object') routines.push(routine);
  }
  return routines.filter(({ startBytes, endBytes }) => endBytes > startBytes);
}
