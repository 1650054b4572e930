/** The named variables that compiled functions keep at fixed places in their frames. */
import { ByteReader } from '../byte-reader';
import type { Program } from '../program';
import { InputError } from '../../base/errors';
import { readEntries, TAG, type Entry } from './dwarf/entries';
import { readFramePointers } from './dwarf/frame-pointers';
import { DwarfSections } from './dwarf/sections';
import { oncePer } from '../../base/memo';

export interface FrameVariable {
  readonly name: string;
  /** From the SP that the caller had, to its first byte. Negative inside the frame. */
  readonly offset: number;
  readonly bytes: number;
}

type CodeRange = readonly [startBytes: number, endBytes: number];

interface ScopedVariable extends FrameVariable {
  /** Where it exists. Variables of different blocks may share their bytes. */
  readonly scope: readonly CodeRange[];
}

const OP = { fromY: 0x8c, fromFrameBase: 0x91, callerSp: 0x9c };
const POINTER_BYTES = 2;
/** Ends a chain of references that leads back to itself. */
const MAX_LINKS = 32;

class VariableReader {
  private readonly entries: Map<number, Entry>;
  private readonly framePointers: Map<number, number>;

  constructor(private readonly dwarf: DwarfSections) {
    this.entries = readEntries(dwarf);
    this.framePointers = readFramePointers(dwarf);
  }

  read(): ScopedVariable[] {
    return [...this.entries.values()].flatMap((entry) => {
      if (entry.tag !== TAG.variable && entry.tag !== TAG.parameter) return [];
      const owners = this.ancestors(entry);
      const owner = owners.find(({ tag }) => tag === TAG.function);
      // Address 0 is code that the linker discarded.
      const offset = owner?.values.lowPc ? this.offsetOf(entry, owner) : undefined;
      if (offset === undefined) return [];
      const { name, type } = { ...this.follow(entry.values.origin)?.values, ...entry.values };
      const bytes = this.sizeOf(this.follow(type), MAX_LINKS);
      return typeof name === 'string' && bytes > 0
        ? [{ name, offset, bytes, scope: this.scopeOf(owners) }]
        : [];
    });
  }

  private follow(reference: unknown): Entry | undefined {
    return this.entries.get(Number(reference));
  }

  /** Innermost first, ending with the compilation unit. */
  private ancestors(entry: Entry): Entry[] {
    const found: Entry[] = [];
    for (let { parent } = entry; parent; parent = parent.parent) found.push(parent);
    this.dwarf.spend(found.length);
    return found;
  }

  /** Undefined for a variable that lives in registers, or moves. */
  private offsetOf({ values: { location } }: Entry, { values: owner }: Entry): number | undefined {
    if (!(location instanceof Uint8Array)) return undefined;
    const { frameBase, lowPc } = owner;
    const baseIsCallerSp = frameBase instanceof Uint8Array && frameBase[0] === OP.callerSp;
    const depth =
      location[0] === OP.fromY
        ? this.framePointers.get(Number(lowPc))
        : location[0] === OP.fromFrameBase && baseIsCallerSp
          ? 0
          : undefined;
    if (depth === undefined) return undefined;
    const expression = new ByteReader(location, 'A location is cut short.', 1);
    const offset = expression.sleb() - depth;
    return expression.atEnd ? offset : undefined;
  }

  /** 0 or NaN if it is not known. */
  private sizeOf(type: Entry | undefined, linksLeft: number): number {
    if (!type || linksLeft === 0) return 0;
    if (typeof type.values.byteSize === 'number') return type.values.byteSize;
    if (type.tag === TAG.pointer) return POINTER_BYTES;
    this.dwarf.spend(1 + type.children.length);
    const dimensions =
      type.tag === TAG.array ? type.children.filter(({ tag }) => tag === TAG.subrange) : [];
    return dimensions.reduce(
      (bytes, { values: { count, upperBound } }) =>
        bytes * (typeof upperBound === 'number' ? upperBound + 1 : Number(count)),
      this.sizeOf(this.follow(type.values.type), linksLeft - 1),
    );
  }

  private scopeOf(owners: readonly Entry[]): CodeRange[] {
    const block = owners.find(({ values }) => (values.highPc ?? values.ranges) !== undefined);
    if (!block) return [];
    const { lowPc, highPc, ranges } = block.values;
    if (ranges === undefined) return [[Number(lowPc), Number(highPc)]];
    // Version 5 keeps a scattered block's ranges in another form. Its variables go unnamed.
    if (block.format.version >= 5) return [];
    const reader = this.dwarf.reader('.debug_ranges', Number(ranges));
    const scope: CodeRange[] = [];
    for (let base = Number(owners.at(-1)?.values.lowPc ?? 0); ; this.dwarf.spend()) {
      const [start, end] = [reader.u32(), reader.u32()];
      if (start === 0 && end === 0) return scope;
      if (start === 0xffffffff) base = end;
      else scope.push([base + start, base + end]);
    }
  }
}

const variablesOf = oncePer((program: Program): ScopedVariable[] => {
  try {
    return new VariableReader(new DwarfSections(program.elf.sections, program.name)).read();
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
});

/** Those in scope at an instruction. None if the debugging data is missing or damaged. */
export function localsAt(program: Program, pcBytes: number): FrameVariable[] {
  return variablesOf(program)
    .filter(({ scope }) => scope.some(([start, end]) => start <= pcBytes && pcBytes < end))
    .map(({ name, offset, bytes }) => ({ name, offset, bytes }));
}
