import { pick } from '../core/base/collections';
import { inHex } from '../core/base/bytes';
import { InputError, quoted } from '../core/base/errors';
import { completeInputs } from '../core/run/kem/seed';
import type { Ending } from '../core/run/ending';
import { traceMac } from '../core/schemes/threebears/trace/mac-trace';
import { readGivenInputs } from './given-inputs';
import type { TRACE_OPTIONS } from './options';
import type { Settings, Target } from './rules';
import type { OperationReport } from './run';
import { nameOf, type Session } from './session';

export interface ReportedStep {
  readonly probe: string;
  readonly cycle: number;
  /** In decimal, as they may have hundreds of digits. */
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
  if (op !== 'mac') {
    throw new InputError(
      `Only --op mac can be traced, not ${quoted(op)}. "threebears run" measures the other operations.`,
    );
  }
  const firmware = await session.load(target, { op, mcu, seed });
  const given = await readGivenInputs(settings, firmware.host.scheme, op);
  const inputs = completeInputs(firmware.host, op, seed, given);
  const { steps, result } = await session.finish(traceMac(firmware, inputs, detail, maxCycles));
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
