import { sum } from '../../base/numbers';
import type { ElfSymbol } from '../../program/elf';
import { loadedWords } from '../../program/layout';
import { decode, targetWords } from '../../program/opcodes';
import { findAddress, type Program } from '../../program/program';
import { namedAddresses, routinesOf } from '../../program/routines';
import { formatAddress, formatOffset } from '../../base/format';
import { reachedFrom, successorsOf } from '../../program/code-size';
import type { Phase, Work } from '../../run/phases';

/** Code that no symbol covers. It counts towards the function that is running. */
export const UNNAMED = -1;
/** Flash that the program does not fill. */
export const OUTSIDE = -2;

/** libgcc's routines that are jumped to in place of inline code, and work on their user's frame. */
const INLINE_HELPER = /^__(prologue_saves|epilogue_restores|tablejump2?|tablejump_elpm)__$/;

/** A place where a frame can start. */
export interface Entry {
  /** Its index in `CodeMap.entries`. */
  readonly id: number;
  readonly symbol: string;
  readonly pcWords: number;
  /** The id of the routine that it lies in, or `UNNAMED`. */
  readonly routine: number;
  /** Known only for a whole routine. */
  readonly codeBytes: number | undefined;
  readonly work: Work;
  readonly inlineHelper: boolean;
}

/** Which function each address belongs to. */
export class CodeMap {
  /** The routines, and after them each other address that has been called. */
  readonly entries: Entry[] = [];
  /** For each word of flash, the id of its routine, `UNNAMED` or `OUTSIDE`. */
  readonly owners: Int32Array;
  private readonly byAddress: (Entry | undefined)[];
  private readonly names: Map<number, ElfSymbol>;
  private readonly phases: ReadonlyMap<number | undefined, Work>;
  private readonly trampolines: readonly [number, number];

  constructor(
    readonly program: Program,
    phases: readonly Phase[] = [],
    /** The name to use where several share an address. */
    preferredName?: string,
  ) {
    const codeWords = loadedWords(program).length;
    this.names = namedAddresses(program, preferredName);
    this.phases = new Map(phases.map(({ symbol, work }) => [findAddress(program, symbol), work]));
    this.byAddress = new Array<Entry | undefined>(codeWords).fill(undefined);
    const marker = (name: string): number => (findAddress(program, name) ?? 0) >> 1;
    this.trampolines = [marker('__trampolines_start'), marker('__trampolines_end')];

    const owners = new Int32Array(codeWords).fill(UNNAMED);
    for (const { name, startBytes, endBytes, leadBytes } of routinesOf(program, this.names)) {
      const firstBytes = startBytes - leadBytes;
      const { id } = this.add(name, startBytes >> 1, this.entries.length, endBytes - firstBytes);
      owners.fill(id, firstBytes >> 1, Math.ceil(endBytes / 2));
    }
    owners.fill(UNNAMED, ...this.trampolines);
    this.owners = new Int32Array(program.flash.length).fill(OUTSIDE);
    for (const { startBytes, endBytes } of program.loaded) {
      this.owners.set(owners.subarray(startBytes >> 1, (endBytes + 1) >> 1), startBytes >> 1);
    }
  }

  /** The function that a call to this address enters. */
  called(pcWords: number): Entry {
    const known = this.byAddress[pcWords];
    if (known) return known;
    const isStub = pcWords >= this.trampolines[0] && pcWords < this.trampolines[1];
    return (this.byAddress[pcWords] = this.at(isStub ? this.pastJump(pcWords) : pcWords));
  }

  /** The handler of the interrupt whose vector is at this address. */
  handler(vectorWords: number): Entry {
    return (this.byAddress[vectorWords] ??= this.at(this.pastJump(vectorWords)));
  }

  /** The function that starts exactly here. */
  at(pcWords: number): Entry {
    const routine = this.owners[pcWords] >= 0 ? this.owners[pcWords] : UNNAMED;
    return this.byAddress[pcWords] ?? this.add(this.nameAt(pcWords, routine), pcWords, routine);
  }

  /** The size of a function that has no symbol: what it reaches short of a call or another function. */
  reachedBytes(entry: Entry): number {
    const { flash } = this.program;
    const isOwn = (pc: number): boolean =>
      this.owners[pc] > OUTSIDE && (this.byAddress[pc] ?? entry) === entry;
    if (!isOwn(entry.pcWords)) return 0;
    const reached = reachedFrom(flash, entry.pcWords, (pc) => {
      const next = successorsOf(flash, pc);
      return (decode(flash[pc])?.mnemonic.endsWith('call') ? next.slice(-1) : next).filter(isOwn);
    });
    return 2 * sum(reached.map(({ words }) => words));
  }

  startsRoutine(pcWords: number): boolean {
    return this.owners[pcWords] >= 0 && this.entries[this.owners[pcWords]].pcWords === pcWords;
  }

  private pastJump(pcWords: number): number {
    const { flash } = this.program;
    const encoding = decode(flash[pcWords]);
    if (encoding?.mnemonic !== 'jmp' && encoding?.mnemonic !== 'rjmp') return pcWords;
    const target = targetWords(encoding, flash, pcWords) ?? pcWords;
    return this.owners[target] > OUTSIDE ? target : pcWords;
  }

  private nameAt(pcWords: number, routine: number): string {
    const label = this.names.get(2 * pcWords)?.name;
    if (label !== undefined) return label;
    if (routine === UNNAMED) {
      return 2 * pcWords === this.program.resetBytes ? '(reset)' : formatAddress(2 * pcWords);
    }
    const { symbol, pcWords: start } = this.entries[routine];
    return symbol + formatOffset(2 * (pcWords - start));
  }

  private add(symbol: string, pcWords: number, routine: number, codeBytes?: number): Entry {
    const entry: Entry = {
      id: this.entries.length,
      symbol,
      pcWords,
      routine,
      codeBytes,
      work: this.phases.get(2 * pcWords) ?? 'other',
      inlineHelper: INLINE_HELPER.test(symbol),
    };
    this.entries.push(entry);
    return (this.byAddress[pcWords] = entry);
  }
}
