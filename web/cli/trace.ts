import { InputError, printable, quoted } from '../core/errors';
import { completeInputs } from '../core/kem/seed';
import { finish } from '../core/run/sliced';
import { traceMac, type Detail } from '../core/trace/mac-trace';
import { Exit, type Context, type ExitStatus } from './context';
import { readGivenInputs, type ByteOptions } from './given-inputs';
import { formatJson } from './table';
import { loadTarget, type TargetOptions } from './target';
import { traceCsv, traceJson, traceText, traceVerdict } from './trace-report';

export interface TraceOptions extends ByteOptions, TargetOptions {
  readonly op: string;
  readonly seed: string;
  readonly detail: Detail;
  readonly maxCycles: number;
  readonly json?: boolean;
  readonly csv?: boolean;
}

export async function trace(
  target: string,
  options: TraceOptions,
  context: Context,
): Promise<ExitStatus> {
  if (options.op !== 'mac') {
    throw new InputError(
      `Only --op mac can be traced, not ${quoted(options.op)}. "threebears run" measures the other operations.`,
    );
  }
  const firmware = await loadTarget(target, { ...options, op: 'mac' }, context);
  const { host } = firmware;
  const given = readGivenInputs(options, host.scheme, 'mac');
  const inputs = completeInputs(host, 'mac', options.seed, given);
  const traced = finish(traceMac(firmware, inputs, options.detail, options.maxCycles));
  const { result } = traced;

  if (options.json) {
    context.out(formatJson(traceJson(target, options.seed, traced)));
  } else if (options.csv) {
    context.out(traceCsv(traced));
    // A table of steps has no place for this.
    if (!result.matchesHost) context.error(`threebears: ${printable(traceVerdict(result))}\n`);
  } else {
    context.out(traceText(target, traced));
  }
  return result.matchesHost || result.stop === 'cycle-limit' ? Exit.Ok : Exit.Failed;
}
