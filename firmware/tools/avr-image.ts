import { setImmediate } from 'node:timers/promises';
import { returnAddressBytes } from '../../web/core/avr/chips';
import { loadProgram, type Program } from '../../web/core/avr/program';
import type { HostBuild } from '../../web/core/kem/host';
import {
  describeFailure,
  OperationRun,
  type OperationResult,
} from '../../web/core/kem/operation-run';
import { KEM_OPERATIONS, OPERATIONS, type OperationName } from '../../web/core/kem/operations';
import { completeInputs, DEFAULT_SEED } from '../../web/core/kem/seed';
import type { Compiler } from './compiler';
import { recipeOf } from './recipes';
import { BuildError } from './toolchain';
import type { Variant } from './variants';

/** Between slices of a run, the next compilers get started. */
const SLICE_CYCLES = 500_000;

export interface BuiltImage {
  readonly variant: Variant;
  readonly host: HostBuild;
  readonly elf: Uint8Array;
  readonly results: readonly OperationResult[];
  /** What any other program needs to link the same code. */
  readonly linkFlags: readonly string[];
}

/**
 * Links twice. Each KEM entry point wipes exactly the stack that its work uses (see entry.s), so
 * the first link wipes one byte and is run to measure that depth.
 */
export async function buildImage(
  variant: Variant,
  host: HostBuild,
  compiler: Compiler,
): Promise<BuiltImage> {
  const { id, mcu } = variant;
  const { sources, entryPoints } = recipeOf(variant);
  const wipeFlag = (op: OperationName, bytes: number): string =>
    `-Wl,--defsym=bears_${op}_stack_bytes=${bytes}`;
  const link = (flags: readonly string[]): Promise<Uint8Array> =>
    compiler.link(
      mcu,
      [{ path: 'board/idle.c', flags: [] }, ...sources],
      [...entryPoints.map((symbol) => `-Wl,--undefined=${symbol}`), ...flags],
    );

  const draft = loadProgram(await link(KEM_OPERATIONS.map((op) => wipeFlag(op, 1))), id, mcu);
  const depths = await Promise.all(KEM_OPERATIONS.map((op) => checkedRun(draft, host, op)));
  const linkFlags = depths.map(({ op, stackBytes }) =>
    wipeFlag(op, stackBytes - returnAddressBytes(draft.chip)),
  );
  const elf = await link(linkFlags);
  const program = loadProgram(elf, id, mcu);
  const results = await Promise.all(OPERATIONS.map((op) => checkedRun(program, host, op)));
  return { variant, host, elf, results, linkFlags };
}

async function checkedRun(
  program: Program,
  host: HostBuild,
  op: OperationName,
): Promise<OperationResult> {
  const run = new OperationRun({ program, host }, op, completeInputs(host, op, DEFAULT_SEED));
  let result;
  while (!(result = run.advance(SLICE_CYCLES))) await setImmediate();
  if (result.matchesHost) return result;
  throw new BuildError(
    `${program.name}, ${op}: ${describeFailure(result) ?? 'The result differs from the host build.'}`,
  );
}
