import type { Mutable } from '../../base/collections';
import { decode, RCALL_NEXT, type Mnemonic } from '../../program/opcodes';
import type { Tally } from './tally';
import type { ClassRow } from './types';

const CLASSES = {
  multiply: ['mul', 'muls', 'mulsu', 'fmul', 'fmuls', 'fmulsu'],
  'add and subtract': [
    'add',
    'adc',
    'adiw',
    'sub',
    'subi',
    'sbc',
    'sbci',
    'sbiw',
    'inc',
    'dec',
    'neg',
  ],
  'logic and shift': ['and', 'andi', 'or', 'ori', 'eor', 'com', 'lsr', 'asr', 'ror', 'swap'],
  compare: ['cp', 'cpc', 'cpi'],
  move: ['mov', 'movw', 'ldi'],
  load: ['ld', 'ldd', 'lds'],
  'load from flash': ['lpm', 'elpm'],
  store: ['st', 'std', 'sts'],
  'push and pop': ['push', 'pop'],
  'branch and skip': ['brbs', 'brbc', 'cpse', 'sbrc', 'sbrs', 'sbic', 'sbis'],
  jump: ['jmp', 'rjmp', 'ijmp', 'eijmp'],
  'call and return': ['call', 'rcall', 'icall', 'eicall', 'ret', 'reti'],
  'input and output': ['in', 'out', 'sbi', 'cbi'],
  flags: ['bset', 'bclr', 'bst', 'bld'],
  sleep: ['sleep'],
} satisfies Record<string, Mnemonic[]>;

const CLASS_OF = new Map<Mnemonic | undefined, string>(
  Object.entries(CLASSES).flatMap(([name, members]) =>
    members.map((member) => [member, name] as const),
  ),
);

export function classRows(tally: Tally, flash: Uint16Array): ClassRow[] {
  const rows = new Map<string, Mutable<ClassRow>>();
  const add = (name: string, cycles: number, instructions: number, firstCycle: number): void => {
    const row = rows.get(name) ?? { name, cycles: 0, instructions: 0, firstCycle };
    row.cycles += cycles;
    row.instructions += instructions;
    row.firstCycle = Math.min(row.firstCycle, firstCycle);
    rows.set(name, row);
  };
  const totals = tally.totals();
  totals.cycles.forEach((cycles, pc) => {
    if (cycles === 0) return;
    const mnemonic = flash[pc] === RCALL_NEXT ? 'push' : decode(flash[pc])?.mnemonic;
    add(CLASS_OF.get(mnemonic) ?? 'other', cycles, totals.runs[pc], totals.firstCycle[pc]);
  });
  const { cycles, entries, firstCycle } = tally.interrupts;
  if (entries > 0) add('interrupt entry', cycles, entries, firstCycle);
  return [...rows.values()].sort((a, b) => b.cycles - a.cycles);
}
