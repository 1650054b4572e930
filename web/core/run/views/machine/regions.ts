/** SRAM, divided among those who use it. */
import { DATA_SPACE, type Program } from '../../../program/program';
import { oncePer } from '../../../base/memo';
import type { NamedBuffer } from '../../run';
import type { StackFrame } from './frames';

export const RETURN_ADDRESS = 'return address';

export interface Region extends NamedBuffer {
  readonly kind: 'static' | 'buffer' | 'free' | 'frame';
  /** The named variables inside it, in order of address. */
  readonly parts: readonly NamedBuffer[];
}

const staticRegion = oncePer(({ elf, chip, freeRamStart }: Program): Region => {
  const parts = elf.symbols
    .map(({ name, value, size }) => ({ name, address: value - DATA_SPACE, bytes: size }))
    .filter(({ address, bytes }) => bytes > 0 && address >= chip.ramStart && address < freeRamStart)
    .sort((a, b) => a.address - b.address);
  return {
    kind: 'static',
    name: 'static data',
    address: chip.ramStart,
    bytes: freeRamStart - chip.ramStart,
    parts,
  };
});

function frameRegion({ place, address, bytes, returnBytes, locals }: StackFrame): Region {
  const returnAddress = {
    name: RETURN_ADDRESS,
    address: address + bytes - returnBytes,
    bytes: returnBytes,
  };
  return {
    kind: 'frame',
    name: place.functionName,
    address,
    bytes,
    parts: returnBytes > 0 ? [...locals, returnAddress] : locals,
  };
}

/** In order of address, covering SRAM without gap or overlap. */
export function sramRegions(
  program: Program,
  buffers: readonly NamedBuffer[],
  frames: readonly StackFrame[],
  callerSp: number,
): Region[] {
  const end = program.chip.ramEnd + 1;
  const claims: Region[] = [
    staticRegion(program),
    ...buffers.map((buffer): Region => ({ ...buffer, kind: 'buffer', parts: [] })),
    ...frames.map(frameRegion),
    {
      kind: 'frame',
      name: 'the caller',
      address: callerSp + 1,
      bytes: end - callerSp - 1,
      parts: [],
    },
  ];
  const regions: Region[] = [];
  let covered = program.chip.ramStart;
  const freeUpTo = (address: number): void => {
    if (address > covered)
      regions.push({
        kind: 'free',
        name: 'free',
        address: covered,
        bytes: address - covered,
        parts: [],
      });
  };
  for (const claim of claims.sort((a, b) => a.address - b.address)) {
    // A program that switches stacks can have frames inside its static data.
    const address = Math.max(claim.address, covered);
    const claimEnd = Math.min(claim.address + claim.bytes, end);
    if (claimEnd <= address) continue;
    freeUpTo(address);
    regions.push({ ...claim, address, bytes: claimEnd - address });
    covered = claimEnd;
  }
  freeUpTo(end);
  return regions;
}

export function holds({ address, bytes }: NamedBuffer, at: number): boolean {
  return address <= at && at < address + bytes;
}

/** The region that holds a byte, and the variable if one does. */
export function ownerOf(
  regions: readonly Region[],
  address: number,
): { region: Region; part: NamedBuffer | undefined } | undefined {
  const region = regions.find((candidate) => holds(candidate, address));
  return region && { region, part: region.parts.find((part) => holds(part, address)) };
}

/** Such as `byte 3 of sum`. Undefined outside SRAM. */
export function byteLabel(regions: readonly Region[], address: number): string | undefined {
  const owner = ownerOf(regions, address);
  if (!owner) return undefined;
  const { region, part } = owner;
  if (part?.name === RETURN_ADDRESS) return `the return address of ${region.name}`;
  if (part) return part.bytes === 1 ? part.name : `byte ${address - part.address} of ${part.name}`;
  if (region.kind === 'buffer') return `byte ${address - region.address} of ${region.name}`;
  if (region.kind === 'frame') return `in the frame of ${region.name}`;
  return region.kind === 'free' ? 'free SRAM' : region.name;
}
