import { DATA_SPACE, type Program } from '../avr/program';
import type { NamedBuffer } from '../run/run';
import type { MemoryLayout, MemoryRegion } from './types';

export function memoryLayout(
  { chip, elf }: Program,
  buffers: readonly NamedBuffer[],
  callerSp: number,
): MemoryLayout {
  const { ramStart, ramEnd } = chip;
  const statics = elf.sections.map(({ name, address, size }): MemoryRegion => {
    return { name, kind: 'static', address: address - DATA_SPACE, bytes: size };
  });
  const regions = [...statics, ...buffers.map((buffer) => ({ ...buffer, kind: 'buffer' as const }))]
    .filter(({ address, bytes }) => bytes > 0 && address >= 0 && address <= ramEnd)
    .sort((a, b) => a.address - b.address);
  return { ramStart, ramEnd, stackTop: callerSp, regions };
}
