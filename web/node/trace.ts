import { pick } from '../core/base/collections';
import { inHex } from '../core/base/bytes';
import { InputError, quoted } from '../core/base/errors';
import { completeInputs } from '../core/run/kem/seed';
import type { Ending } from '../core/run/ending';
import { traceKeccak } from '../core/schemes/keccak/trace';
import { traceMac } from '../core/schemes/threebears/trace/mac-trace';
import { readGivenInputs } from './given-inputs';
import type { TRACE_OPTIONS } from './options';
import type { Settings, Target } from './rules';
import type { OperationReport } from './run';
import { nameOf, type Session } from './session';

export interface ReportedStep {
  readonly probe: string;
  readonly cycle: number;
  /** Numbers are in decimal, as they may have hundreds of digits. Keccak's state is in hex. */
  readonly values: Readonly<Record<string, string>>;
}

export interface TraceReport
  extends Ending, Pick<OperationReport, 'op' | 'matchesHost' | 'inputs' | 'outputs'> {
  readonly image: string;
  readonly seed: string;
  readonly steps: readonly ReportedStep[];
}

export async function trace(
  target: Target,
  settings: Settings<typeof TRACE_OPTIONS>,
  session: Session,
): Promise<{ report: TraceReport }> {
  const { op, mcu, seed, detail, maxCycles } = settings;
  if (op !== 'mac' && op !== 'keccak') {
    throw new InputError(
      `Only --op mac and --op keccak can be traced, not ${quoted(op)}. "threebears run" measures the other operations.`,
    );
  }
  if (op === 'keccak' && detail !== 'main') {
    throw new InputError('--detail applies to --op mac. A trace of Keccak gives its 24 rounds.');
  }
  const firmware = await session.load(target, { op, mcu, seed });
  const given = await readGivenInputs(settings, firmware.host.scheme, op);
  const inputs = completeInputs(firmware.host, op, seed, given);
  const { steps, result } =
    op === 'mac'
      ? await session.finish(traceMac(firmware, inputs, detail, maxCycles))
      : await session.finish(traceKeccak(firmware, inputs, maxCycles));
  const report = {
    image: nameOf(target),
    op: result.op,
    seed,
    ...pick(result, 'stop', 'fault', 'cycles', 'matchesHost'),
    inputs: inHex(result.inputs),
    outputs: result.stop === 'returned' ? inHex(result.outputs) : {},
    steps: steps.map(({ probe, cycle, values }) => ({
      probe,
      cycle,
      values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, `${value}`])),
    })),
  };
  return { report };
}
