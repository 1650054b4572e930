import { createHash } from 'node:crypto';
import { chipNamed, returnAddressBytes } from '../../web/core/avr/chips';
import { EEPROM_KEY_MARKER, loadProgram, type Program } from '../../web/core/avr/program';
import { loadHost, type ImageEntry } from '../../web/core/catalogue';
import { operationsIn } from '../../web/core/kem/calls';
import type { HostBuild } from '../../web/core/kem/host';
import { KEM_OPERATIONS, type OperationName } from '../../web/core/kem/operations';
import type { Compiler } from './compiler';
import type { Meters, Reading } from './meters';
import { recipeOf } from './recipes';
import { BuildError } from './toolchain';
import type { Variant } from './variants';

export interface BuiltImage {
  readonly variant: Variant;
  readonly host: HostBuild;
  readonly elf: Uint8Array;
  readonly program: Program;
  readonly recorded: ImageEntry['recorded'];
  /** What any other program needs to link the same code. */
  readonly linkFlags: readonly string[];
}

interface Linked extends Pick<BuiltImage, 'elf' | 'program'> {
  readonly readings: ReadonlyMap<OperationName, Reading>;
}

/** A depth by operation, its return address included. */
type Depths = (op: OperationName) => number | undefined;

/**
 * Each entry point wipes exactly the stack that its work uses (see common/wipe.inc), which only a
 * run can tell. So the image is linked with the depths that it had last time, and once more if the
 * run finds others.
 */
export async function buildImage(
  variant: Variant,
  wasm: Uint8Array,
  previous: ImageEntry | undefined,
  compiler: Compiler,
  meters: Meters,
): Promise<BuiltImage> {
  const { id, mcu } = variant;
  const { sources, entryPoints, spreadSeeds } = recipeOf(variant);
  const host = await loadHost(() => Promise.resolve(wasm), variant.scheme);
  const marker = variant.publicKey ? [`-Wl,--defsym=${EEPROM_KEY_MARKER}=1`] : [];

  const linkAndRun = async (linkFlags: readonly string[]): Promise<Linked> => {
    const elf = await compiler.link(
      mcu,
      [{ path: 'board/idle.c', flags: [] }, ...sources],
      [...entryPoints.map((symbol) => `-Wl,--undefined=${symbol}`), ...marker, ...linkFlags],
    );
    const program = loadProgram(elf, id, mcu);
    const runs = operationsIn(program, host.scheme).map(
      async ({ name: op }) => [op, await meters.measure({ variant, elf, wasm, op })] as const,
    );
    return { elf, program, readings: new Map(await Promise.all(runs)) };
  };

  const lastFlags = wipeFlags(variant, (op) => previous?.recorded[op]?.stackBytes);
  const draft = await linkAndRun(lastFlags);
  const linkFlags = wipeFlags(variant, (op) => draft.readings.get(op)?.workStackBytes);
  const { elf, program, readings } =
    linkFlags.join() === lastFlags.join() ? draft : await linkAndRun(linkFlags);

  const recorded: ImageEntry['recorded'] = {};
  for (const [op, reading] of readings) {
    const { cycles, stackBytes, bufferBytes } = requireRight(reading, id, op);
    recorded[op] = { cycles, stackBytes, bufferBytes };
    if (!spreadSeeds || !KEM_OPERATIONS.some((kemOp) => kemOp === op)) continue;
    const seeds = Array.from({ length: spreadSeeds }, (_, n) => `spread-${n}`);
    const runs = seeds.map((seed) => meters.measure({ variant, elf, wasm, op, seed }));
    const others = (await Promise.all(runs)).map((other) => requireRight(other, id, op).cycles);
    recorded[op].spread = spreadOf(others);
  }
  return { variant, host, elf, program, recorded, linkFlags };
}

function wipeFlags(variant: Variant, depths: Depths): string[] {
  const returnBytes = returnAddressBytes(chipNamed(variant.mcu));
  return Object.entries(recipeOf(variant).wiped).map(([op, work]) => {
    const bytes = (depths(op as OperationName) ?? returnBytes + 1) - returnBytes;
    return `-Wl,--defsym=${work}_stack_bytes=${bytes}`;
  });
}

function requireRight(reading: Reading, id: string, op: OperationName): Reading {
  if (reading.failure) throw new BuildError(`${id}, ${op}: ${reading.failure}`);
  return reading;
}

function spreadOf(cycles: readonly number[]): Record<'seeds' | 'min' | 'median' | 'max', number> {
  const sorted = [...cycles].sort((a, b) => a - b);
  const seeds = sorted.length;
  return { seeds, min: sorted[0], median: sorted[seeds >> 1], max: sorted[seeds - 1] };
}

export function manifestEntry({ variant, elf, program, recorded }: BuiltImage): ImageEntry {
  const { sources, defines } = recipeOf(variant);
  return {
    ...variant,
    file: `${variant.id}.elf`,
    sha256: createHash('sha256').update(elf).digest('hex'),
    defines: [...new Set([...defines, ...sources.flatMap(({ flags }) => flags)])].join(' '),
    flashBytes: program.flashBytes,
    staticRamBytes: program.staticRamBytes,
    recorded,
  };
}
