import { pick } from '../core/base/collections';
import { inHex, type HexBuffers } from '../core/base/bytes';
import { mergeWarnings, type Warning } from '../core/base/warning';
import { keyStorageOf, type KeyStorage } from '../core/run/kem/key-storage';
import { operationIn } from '../core/run/kem/calls';
import { runExchange, secretsMatch } from '../core/run/kem/exchange';
import { describeOutside } from '../core/run/kem/explain-image';
import { runOperation } from '../core/run/kem/operation-run';
import {
  KEM_OPERATIONS,
  keyPlaceOf,
  type Buffers,
  type OperationName,
} from '../core/run/kem/operations';
import { succeeded, type OperationResult } from '../core/run/kem/results';
import { completeInputs, exchangeFromSeed } from '../core/run/kem/seed';
import type { Ending } from '../core/run/ending';
import { readGivenInputs } from './given-inputs';
import type { RUN_OPTIONS } from './options';
import type { Settings, Target } from './rules';
import { nameOf, type Session } from './session';

export type RunSettings = Settings<typeof RUN_OPTIONS>;

type Figure =
  | 'status'
  | 'stackBytes'
  | 'heapBytes'
  | 'ramBytes'
  | 'bufferBytes'
  | 'codeBytes'
  | 'callbackCycles';

export interface OperationReport
  extends Ending, Pick<OperationResult, 'op' | Figure | 'matchesHost'> {
  readonly inputs: HexBuffers;
  /** Empty unless it returned 0. */
  readonly outputs: HexBuffers;
}

export interface RunReport {
  readonly image: string;
  readonly mcu: string;
  readonly scheme: string;
  readonly seed: string;
  readonly flashBytes: number;
  readonly staticRamBytes: number;
  /** False for an image that is not constant time, on purpose. */
  readonly constantTime?: boolean;
  /** What storing the public key takes, if the program reads it from EEPROM. */
  readonly eeprom?: KeyStorage;
  /** Where the public key and capsule live, as sentences, if that is not in RAM. */
  readonly outsideRam?: string;
  readonly operations: readonly OperationReport[];
  /** Only for a whole exchange that ran to its end. */
  readonly secretsMatch?: boolean;
  readonly warnings: readonly Warning[];
}

function operationReport(result: OperationResult): OperationReport {
  return {
    ...pick(result, 'op', 'stop', 'fault', 'status', 'cycles', 'stackBytes', 'heapBytes'),
    ...pick(result, 'ramBytes', 'bufferBytes', 'codeBytes', 'callbackCycles', 'matchesHost'),
    inputs: inHex(result.inputs),
    outputs: succeeded(result) ? inHex(result.outputs) : {},
  };
}

export async function run(
  target: Target,
  settings: RunSettings,
  session: Session,
): Promise<{ report: RunReport }> {
  const { op, seed, maxCycles } = settings;
  const firmware = await session.load(target, settings);
  const { program, host } = firmware;
  for (const needed of op ? [op] : KEM_OPERATIONS) operationIn(program, host.scheme, needed);
  const given = await readGivenInputs(settings, host.scheme, op);

  const results: OperationResult[] = [];
  const runOne = async (name: OperationName, inputs: Buffers): Promise<OperationResult> => {
    const result = await session.finish(runOperation(firmware, name, inputs, { maxCycles }));
    results.push(result);
    return result;
  };
  let agreed: boolean | undefined;
  if (op) await runOne(op, completeInputs(host, op, seed, given));
  else agreed = secretsMatch(await runExchange(exchangeFromSeed(host.scheme, seed, given), runOne));

  const report = {
    image: nameOf(target),
    mcu: program.chip.name,
    scheme: host.scheme.name,
    seed,
    flashBytes: program.flashBytes,
    staticRamBytes: program.staticRamBytes,
    constantTime: firmware.image?.constantTime,
    eeprom: keyStorageOf(program, host.scheme),
    outsideRam:
      keyPlaceOf(host.scheme, program.keyPlace) === 'port'
        ? describeOutside(host.scheme)
        : undefined,
    operations: results.map(operationReport),
    secretsMatch: agreed,
    warnings: mergeWarnings(...results.map(({ warnings }) => warnings)),
  };
  return { report };
}
