/** Where each function's frame pointer, Y, points, from .debug_frame. DWARF 5, section 6.4. */
import type { ByteReader } from '../../byte-reader';
import type { DwarfSections } from './sections';

const COMMON_ENTRY = 0xffffffff;
const REGISTER_Y = 28;
const OP = { defineBoth: 0x0c, defineRegister: 0x0d, defineOffset: 0x0e };

/** The operands of the other instructions that avr-gcc writes: LEB128 numbers, then plain bytes. */
// prettier-ignore
const SKIPPED: Readonly<Record<number, readonly [number, number] | undefined>> = {
  0x00: [0, 0], 0x01: [0, 4], 0x02: [0, 1], 0x03: [0, 2], 0x04: [0, 4], 0x05: [2, 0], 0x06: [1, 0],
  0x07: [1, 0], 0x08: [1, 0], 0x09: [2, 0], 0x0a: [0, 0], 0x0b: [0, 0], 0x11: [2, 0], 0x2e: [1, 0],
  0x40: [0, 0], 0x80: [1, 0], 0xc0: [0, 0],
};

/** The prologue lowers Y in steps, so the last and largest distance holds for the body. */
function depthOfY(dwarf: DwarfSections, instructions: ByteReader): number | undefined {
  let [register, offset] = [-1, 0];
  let depth: number | undefined;
  while (!instructions.atEnd) {
    dwarf.spend();
    const byte = instructions.u8();
    const opcode = byte & 0xc0 || byte;
    if (opcode === OP.defineBoth) [register, offset] = [instructions.uleb(), instructions.uleb()];
    else if (opcode === OP.defineRegister) register = instructions.uleb();
    else if (opcode === OP.defineOffset) offset = instructions.uleb();
    else {
      const skipped = SKIPPED[opcode];
      if (!skipped) return undefined;
      for (let i = 0; i < skipped[0]; i++) instructions.uleb();
      instructions.bytes(skipped[1]);
    }
    if (register === REGISTER_Y) depth = Math.max(depth ?? 0, offset);
  }
  return depth;
}

/** By the function's address: how far Y lies below the SP that its caller had. */
export function readFramePointers(dwarf: DwarfSections): Map<number, number> {
  const depths = new Map<number, number>();
  for (const { body } of dwarf.units('.debug_frame')) {
    if (body.u32() === COMMON_ENTRY) continue;
    const [startBytes] = [body.u32(), body.u32()];
    const depth = depthOfY(dwarf, body);
    if (depth !== undefined) depths.set(startBytes, depth);
  }
  return depths;
}
