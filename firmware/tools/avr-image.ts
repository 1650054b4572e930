import { readFileSync } from 'node:fs';
import { join } from 'node:path';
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
import {
  BuildError,
  C_FLAGS,
  FIRMWARE_DIR,
  KEM_SOURCES,
  runTool,
  schemeDefines,
} from './toolchain';
import type { Variant } from './variants';

export const AVR_FLAGS = [
  ...C_FLAGS,
  '-ffunction-sections',
  '-fdata-sections',
  // Line tables without this machine's paths, so that every build gives the same bytes.
  '-gdwarf-4',
  '-gno-record-gcc-switches',
];

/** Nothing in an image calls its entry points, so the linker must be told to keep them. */
const ENTRY_POINTS = [
  'crypto_kem_keypair_derand',
  'crypto_kem_enc_derand',
  'crypto_kem_dec',
  'bears_mac',
  'keccak_f1600',
];

export interface BuiltImage {
  readonly elf: Uint8Array;
  readonly results: readonly OperationResult[];
}

function compile(variant: Variant, host: HostBuild, scratch: string): string[] {
  const sources = [
    'board/idle.c',
    ...KEM_SOURCES,
    'threebears/entry.s',
    `threebears/mac/${variant.mac}.s`,
    `keccak/${variant.keccak}.s`,
  ];
  return sources.map((source) => {
    const object = `${source.replaceAll('/', '-')}.o`;
    runTool('avr-gcc', [
      `-mmcu=${variant.mcu}`,
      ...AVR_FLAGS,
      `-fdebug-prefix-map=${FIRMWARE_DIR}=.`,
      ...schemeDefines(host.scheme, variant.noise === 'stored'),
      ...['-c', source, '-o', join(scratch, object)],
    ]);
    return object;
  });
}

/**
 * Links twice. Each KEM entry point wipes exactly the stack that its work uses (see entry.s), so
 * the first link wipes one byte and is run to measure that depth.
 */
export function buildImage(variant: Variant, host: HostBuild, scratch: string): BuiltImage {
  const objects = compile(variant, host, scratch);
  const link = (wipeBytes: (op: OperationName) => number): Uint8Array => {
    const output = join(scratch, `${variant.id}.elf`);
    runTool(
      'avr-gcc',
      [
        `-mmcu=${variant.mcu}`,
        '-Wl,--gc-sections',
        ...ENTRY_POINTS.map((symbol) => `-Wl,--undefined=${symbol}`),
        ...KEM_OPERATIONS.map((op) => `-Wl,--defsym=bears_${op}_stack_bytes=${wipeBytes(op)}`),
        ...[...objects, '-o', output],
      ],
      { cwd: scratch },
    );
    return readFileSync(output);
  };

  const draft = loadProgram(
    link(() => 1),
    variant.id,
    variant.mcu,
  );
  const elf = link((op) => checkedRun(draft, host, op).stackBytes - returnAddressBytes(draft.chip));
  const program = loadProgram(elf, variant.id, variant.mcu);
  return { elf, results: OPERATIONS.map((op) => checkedRun(program, host, op)) };
}

function checkedRun(program: Program, host: HostBuild, op: OperationName): OperationResult {
  const result = new OperationRun(
    { program, host },
    op,
    completeInputs(host, op, DEFAULT_SEED),
  ).finish();
  if (result.matchesHost) return result;
  throw new BuildError(
    `${program.name}, ${op}: ${describeFailure(result) ?? 'The result differs from the host build.'}`,
  );
}
