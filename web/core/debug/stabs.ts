/** The source lines in .stab, which is what avr-gcc 5 writes for a plain `-g`. */
import { ByteReader } from '../avr/byte-reader';
import { decode } from '../avr/opcodes';
import type { Program } from '../avr/program';
import type { LineRow, LineSequence } from './dwarf/line-program';

const ENTRY_BYTES = 12;
const STAB = { function: 0x24, line: 0x44, sourceFile: 0x64, includedFile: 0x84 };

/** Each function's lines. Outside one, as in assembly, each line has a single instruction. */
export function readStabSequences({ elf, flash, name }: Program): LineSequence[] {
  const [stabs, strings] = ['.stab', '.stabstr'].map((section) => {
    const data = elf.sections.find((candidate) => candidate.name === section)?.data;
    return new ByteReader(data ?? new Uint8Array(), `${name} has a damaged ${section} section.`);
  });
  const sequences: LineSequence[] = [];
  let file = '';
  let open: { startBytes: number; rows: LineRow[] } | undefined;
  while (!stabs.atEnd) {
    const entry = stabs.part(ENTRY_BYTES);
    const [textOffset, type, , line, value] = [
      entry.u32(),
      entry.u8(),
      entry.u8(),
      entry.u16(),
      entry.u32(),
    ];
    if (type === STAB.sourceFile || type === STAB.includedFile) {
      file = strings
        .at(textOffset)
        .string()
        .replace(/^(\.\/)+/, '');
    } else if (type === STAB.function && strings.at(textOffset).u8() !== 0) {
      open = { startBytes: value, rows: [] };
    } else if (type === STAB.function) {
      // An entry without a name closes the function, and gives its size.
      if (open?.rows.length) sequences.push({ rows: open.rows, endBytes: open.startBytes + value });
      open = undefined;
    } else if (type === STAB.line && open) {
      open.rows.push({ addressBytes: open.startBytes + value, file, line });
    } else if (type === STAB.line) {
      const endBytes = value + 2 * (decode(flash[value >> 1])?.words ?? 1);
      sequences.push({ rows: [{ addressBytes: value, file, line }], endBytes });
    }
  }
  return sequences;
}
