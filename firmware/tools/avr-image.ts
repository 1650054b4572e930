import { createHash } from 'node:crypto';
import { otherSeeds, spreadOf } from '../../web/core/analysis/tradeoffs/spread';
import { loadProgram } from '../../web/core/program/load';
import type { Program } from '../../web/core/program/program';
import { keySymbols, wipeSymbols, type Depths } from '../../web/core/run/build/symbols';
import { loadHost, type ImageEntry } from '../../web/core/run/catalogue';
import { operationsIn } from '../../web/core/run/kem/calls';
import type { HostBuild } from '../../web/core/run/kem/host';
import { isKemOperation, type OperationName } from '../../web/core/run/kem/operations';
import { IDLE_MAIN, ownFlagsOf } from '../../web/core/run/kem/recipe';
import { schemeNamed } from '../../web/core/schemes/schemes';
import type { Compiler } from './compiler';
import type { Meters, Reading } from './meter';
import { releasedElfDigest } from './released';
import { BuildError } from './toolchain';
import { recipeOf, type Variant } from './variants';

export interface BuiltImage {
  readonly variant: Variant;
  readonly host: HostBuild;
  readonly elf: Uint8Array;
  readonly program: Program;
  readonly recorded: ImageEntry['recorded'];
  /** What any other program needs to link the same code. */
  readonly linkFlags: readonly string[];
}

type Linked = Omit<BuiltImage, 'recorded'>;

/** What the last build recorded, and whether that may stand for an image with the same bytes. */
export interface Previous {
  readonly entry: ImageEntry | undefined;
  readonly trusted: boolean;
}

/**
 * Each entry point wipes exactly the stack that its work uses (see common/wipe.inc), which only a
 * run can tell. So the image is linked with the depths that it had last time, and once more if the
 * run finds others.
 */
export async function buildImage(
  variant: Variant,
  wasm: Uint8Array,
  { entry, trusted }: Previous,
  compiler: Compiler,
  meters: Meters,
): Promise<BuiltImage> {
  const { id, mcu } = variant;
  const { sources, entryPoints } = recipeOf(variant);
  const host = await loadHost(() => Promise.resolve(wasm), schemeNamed(variant.scheme));
  const marker = defsymFlags(keySymbols(variant));

  const link = async (linkFlags: readonly string[]): Promise<Linked> => {
    const elf = await compiler.link(
      mcu,
      [IDLE_MAIN, ...sources],
      [...entryPoints.map((symbol) => `-Wl,--undefined=${symbol}`), ...marker, ...linkFlags],
    );
    return { variant, host, elf, program: loadProgram(elf, id, mcu), linkFlags };
  };
  const measure = async ({ elf, program }: Linked): Promise<Map<OperationName, Reading>> => {
    const runs = operationsIn(program, host.scheme).map(
      async ({ name: op }) => [op, await meters({ variant, elf, wasm, op })] as const,
    );
    return new Map(await Promise.all(runs));
  };

  let image = await link(wipeFlags(variant, (op) => entry?.recorded[op]?.stackBytes));
  // The tests check every recorded figure but a spread.
  if (trusted && entry?.sha256 === sha256(image.elf) && seedsOf(variant).length === 0) {
    return { ...image, recorded: entry.recorded };
  }
  let readings = await measure(image);
  const measuredFlags = wipeFlags(variant, (op) => readings.get(op)?.workStackBytes);
  if (measuredFlags.join() !== image.linkFlags.join()) {
    image = await link(measuredFlags);
    readings = await measure(image);
  }

  const recorded: ImageEntry['recorded'] = {};
  for (const [op, reading] of readings) {
    const { cycles, callbackCycles, stackBytes, bufferBytes } = requireRight(reading, id, op);
    recorded[op] = { cycles, callbackCycles, stackBytes, bufferBytes };
    const runs = (isKemOperation(op) ? seedsOf(variant) : []).map((seed) =>
      meters({ variant, elf: image.elf, wasm, op, seed }),
    );
    const others = (await Promise.all(runs)).map((other) => requireRight(other, id, op).cycles);
    if (others.length > 0) recorded[op].spread = spreadOf([cycles, ...others]);
  }
  return { ...image, recorded };
}

/** Beside the default one. */
function seedsOf(variant: Variant): string[] {
  return otherSeeds(recipeOf(variant).spreadSeeds ?? 1);
}

function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

function defsymFlags(symbols: Readonly<Record<string, number>>): string[] {
  return Object.entries(symbols).map(([name, value]) => `-Wl,--defsym=${name}=${value}`);
}

function wipeFlags(variant: Variant, depths: Depths): string[] {
  return defsymFlags(wipeSymbols(variant, recipeOf(variant), depths));
}

function requireRight(reading: Reading, id: string, op: OperationName): Reading {
  if (reading.failure) throw new BuildError(`${id}, ${op}: ${reading.failure}`);
  return reading;
}

export function manifestEntry({ variant, elf, program, recorded }: BuiltImage): ImageEntry {
  return {
    ...variant,
    file: `${variant.id}.elf`,
    sha256: sha256(elf),
    releasedSha256: releasedElfDigest(program),
    defines: ownFlagsOf(recipeOf(variant)),
    flashBytes: program.flashBytes,
    staticRamBytes: program.staticRamBytes,
    recorded,
  };
}
