/** Reads the parts of a 32-bit little-endian ELF executable that an AVR program uses. */
import { InputError } from '../base/errors';
import { formatCount } from '../base/format';
import { ByteReader } from './byte-reader';

export const MAX_ELF_BYTES = 16 * 1024 * 1024;
const MAX_SYMBOLS = 100_000;

export interface ElfSection {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  readonly executable: boolean;
  /** Whether `data` opens with a compression header. `debugSection` reads it either way. */
  readonly compressed?: boolean;
  /** Empty for a section that takes no room in the file, such as .bss. */
  readonly data: Uint8Array;
}

export interface ElfSegment {
  /** Where the programmer writes it. For .data that is in flash, not where it is used. */
  readonly physicalAddress: number;
  readonly data: Uint8Array;
}

export interface ElfSymbol {
  readonly name: string;
  readonly value: number;
  readonly size: number;
  readonly kind: 'function' | 'object' | 'label';
  readonly global: boolean;
  /** Undefined for an absolute symbol. */
  readonly section: ElfSection | undefined;
}

export interface Elf {
  readonly sections: readonly ElfSection[];
  readonly segments: readonly ElfSegment[];
  readonly symbols: readonly ElfSymbol[];
  /** Where the linker says that the program starts. */
  readonly entry: number;
}

/** A row of the section table. Its `name` is in the table that the file's header points to. */
export interface SectionHeader {
  readonly name: string;
  readonly type: number;
  readonly flags: number;
  readonly address: number;
  readonly offset: number;
  readonly size: number;
  readonly link: number;
  readonly info: number;
  readonly alignment: number;
  readonly entryBytes: number;
}

/** A row of the symbol table. */
export interface SymbolEntry {
  readonly name: string;
  readonly value: number;
  readonly size: number;
  readonly type: number;
  readonly binding: number;
  readonly sectionIndex: number;
}

export const ELF_MAGIC = [0x7f, 0x45, 0x4c, 0x46];
export const MACHINE_AVR = 83;
const MACHINE_ARM = 40;
export const FILE_TYPE = { object: 1, executable: 2 } as const;
export const SEGMENT_LOAD = 1;
export const SECTION_TYPE = {
  bits: 1,
  symbols: 2,
  strings: 3,
  relocations: 4,
  note: 7,
  noBits: 8,
  group: 17,
} as const;
/** By the letters that the assembler's `.section` takes. C, for compressed, is not one of them. */
export const SECTION_FLAG = { w: 1, a: 2, x: 4, M: 0x10, S: 0x20, C: 0x800 } as const;
export const SECTION_INDEX = { undefined: 0, absolute: 0xfff1, common: 0xfff2 } as const;
export const SYMBOL_BYTES = 16;
/** By a symbol's type. */
export const SYMBOL_KINDS = ['label', 'object', 'function'] as const;
export const SYMBOL_BINDINGS = ['local', 'global', 'weak'] as const;
/** Newer assemblers keep their own labels, such as `.Loc.7`, in case the linker moves code. */
export const ASSEMBLER_LABEL = /^(\.L|L\d+\p{Cc})/u;

/** Also true of a file that is cut short within its first bytes. */
export function looksLikeElf(bytes: Uint8Array): boolean {
  return bytes.subarray(0, ELF_MAGIC.length).every((byte, i) => byte === ELF_MAGIC[i]);
}

/** Any ELF file for AVR, linked or not. `name` is what messages call it. */
export function openElf(bytes: Uint8Array, name: string): { file: ByteReader; type: number } {
  if (bytes.length > MAX_ELF_BYTES) {
    throw new InputError(`${name} is too big: the limit is ${MAX_ELF_BYTES / 2 ** 20} MB.`);
  }
  if (bytes.length === 0) throw new InputError(`${name} is empty.`);
  if (!looksLikeElf(bytes)) {
    throw new InputError(`${name} is not an ELF file. It is not Intel HEX either.`);
  }
  const truncated = `${name} is truncated or damaged: its ${formatCount(bytes.length)} bytes do not hold all that its headers list.`;
  const file = new ByteReader(bytes, truncated);

  const [wordSize, byteOrder] = file.at(4).bytes(2);
  if (wordSize !== 1 || byteOrder !== 1 || file.at(18).u16() !== MACHINE_AVR) {
    const arm =
      wordSize === 1 && byteOrder === 1 && file.at(18).u16() === MACHINE_ARM
        ? ' It is for Arm: our own Cortex-M4 images are only measured in QEMU, at build time.'
        : '';
    throw new InputError(`${name} is an ELF file for another processor, not for AVR.${arm}`);
  }
  return { file, type: file.at(16).u16() };
}

export function parseElf(bytes: Uint8Array, name: string): Elf {
  const { file, type } = openElf(bytes, name);
  if (type !== FILE_TYPE.executable) {
    throw new InputError(`${name} is not a linked program. Link the object file first.`);
  }
  const entry = file.at(24).u32();
  return { entry, segments: readSegments(file), ...readSectionsAndSymbols(file, name) };
}

/** The whole of the ELF file that it was read from, of which each segment is a view. */
export function fileBytesOf({ segments }: Elf): Uint8Array {
  return new Uint8Array(segments.at(0)?.data.buffer ?? new ArrayBuffer(0));
}

/** A reader at each entry of a header table, given where the ELF header describes that table. */
function tableEntries(file: ByteReader, offsetField: number, sizeField: number): ByteReader[] {
  const start = file.at(offsetField).u32();
  const entryBytes = file.at(sizeField).u16();
  const count = file.at(sizeField + 2).u16();
  return Array.from({ length: count }, (_, i) => file.at(start + i * entryBytes));
}

function words(reader: ByteReader, count: number): number[] {
  return Array.from({ length: count }, () => reader.u32());
}

function readSegments(file: ByteReader): ElfSegment[] {
  return tableEntries(file, 28, 42).flatMap((entry) => {
    const [type, offset, , physicalAddress, size] = words(entry, 8);
    if (type !== SEGMENT_LOAD || size === 0) return [];
    return [{ physicalAddress, data: file.at(offset).bytes(size) }];
  });
}

export function readSectionHeaders(file: ByteReader): SectionHeader[] {
  const rows = tableEntries(file, 32, 46).map((entry) => words(entry, 10));
  const namesOffset = rows.at(file.at(50).u16())?.[4];
  return rows.map(([nameOffset, type, flags, address, offset, size, ...rest]) => {
    const name = namesOffset === undefined ? '' : file.at(namesOffset + nameOffset).string();
    const [link, info, alignment, entryBytes] = rest;
    return { name, type, flags, address, offset, size, link, info, alignment, entryBytes };
  });
}

/** Empty for a section that takes no room in the file. */
export function sectionData(file: ByteReader, { type, offset, size }: SectionHeader): Uint8Array {
  return type === SECTION_TYPE.noBits ? new Uint8Array() : file.at(offset).bytes(size);
}

export function* readSymbolEntries(
  file: ByteReader,
  headers: readonly SectionHeader[],
): Generator<SymbolEntry> {
  const table = headers.find(({ type }) => type === SECTION_TYPE.symbols);
  if (!table) return;
  const names = headers.at(table.link);
  for (let offset = 0; offset + SYMBOL_BYTES <= table.size; offset += SYMBOL_BYTES) {
    const entry = file.at(table.offset + offset);
    const [nameOffset, value, size] = [entry.u32(), entry.u32(), entry.u32()];
    const [info, sectionIndex] = [entry.u16() & 0xff, entry.u16()];
    const name = names && nameOffset !== 0 ? file.at(names.offset + nameOffset).string() : '';
    yield { name, value, size, type: info & 15, binding: info >> 4, sectionIndex };
  }
}

function readSectionsAndSymbols(
  file: ByteReader,
  fileName: string,
): Pick<Elf, 'sections' | 'symbols'> {
  const headers = readSectionHeaders(file);
  const sections = headers.map((header): ElfSection => ({
    name: header.name,
    address: header.address,
    size: header.size,
    executable: (header.flags & SECTION_FLAG.x) !== 0,
    compressed: (header.flags & SECTION_FLAG.C) !== 0,
    data: sectionData(file, header),
  }));

  const symbols: ElfSymbol[] = [];
  for (const entry of readSymbolEntries(file, headers)) {
    const { name, value, size, sectionIndex } = entry;
    const [kind, global] = [SYMBOL_KINDS.at(entry.type), entry.binding !== 0];
    if (!kind || name === '' || sectionIndex === SECTION_INDEX.undefined) continue;
    if (kind === 'label' && !global && ASSEMBLER_LABEL.test(name)) continue;
    if (symbols.length === MAX_SYMBOLS) {
      throw new InputError(
        `${fileName} has too many symbols: the limit is ${formatCount(MAX_SYMBOLS)}.`,
      );
    }
    symbols.push({ name, value, size, kind, global, section: sections.at(sectionIndex) });
  }
  return { sections, symbols };
}
