import { findAddress } from '../core/avr/program';
import { InputError, printable } from '../core/errors';
import { LEAKY_IMAGE_NOTE } from '../core/explain/image';
import { formatCount } from '../core/format';
import { operationIn } from '../core/kem/calls';
import type { Firmware } from '../core/kem/operation-run';
import type { OperationName } from '../core/kem/operations';
import { kernelNamed } from '../core/kem/schemes';
import { checkLeaks } from '../core/leaks/check';
import { entryCalls } from '../core/leaks/entry-points';
import { isLeak } from '../core/leaks/findings';
import { parseArguments } from '../core/run/arguments';
import type { Call } from '../core/run/call';
import { nextSlice, type Work } from '../core/run/sliced';
import { readArguments, type ArgumentOptions } from './arguments';
import { Exit, type Context, type ExitStatus } from './context';
import { leaksReportText } from './leaks-report';
import { formatJson } from './table';
import { loadTarget, type TargetOptions } from './target';

export interface LeaksOptions extends ArgumentOptions, TargetOptions {
  readonly op?: OperationName;
  readonly maxCycles: number;
  readonly json?: boolean;
}

export async function finishWithProgress<Result>(
  work: Work<Result>,
  context: Context,
): Promise<Result> {
  let step;
  while (!(step = await nextSlice(work)).done) {
    context.progress(`${printable(step.value.doing)}: ${formatCount(step.value.cycles)} cycles`);
  }
  context.progress('');
  return step.value;
}

function chooseCalls({ program, host }: Firmware, options: LeaksOptions): Call[] {
  const args = parseArguments(readArguments(options), options.seed);
  const { op } = options;
  // `entryCalls` checks a kernel under any scheme.
  const kernel = op && kernelNamed(op);
  const present = kernel && findAddress(program, kernel.symbol) !== undefined ? kernel : undefined;
  const name = op ? (present ?? operationIn(program, host.scheme, op)).symbol : options.function;
  if (name !== undefined && args.length > 0) return [{ name, args }];
  const entries = entryCalls(program, host, options.seed);
  if (name !== undefined) return [entries.find((entry) => entry.name === name) ?? { name, args }];
  if (entries.length > 0) return entries;
  throw new InputError(
    `${program.name} has none of the firmware's entry points. Say what to check with --function NAME --arg secret:N.`,
  );
}

export async function leaks(
  target: string,
  options: LeaksOptions,
  context: Context,
): Promise<ExitStatus> {
  const firmware = await loadTarget(target, options, context);
  const { program } = firmware;
  const calls = chooseCalls(firmware, options);
  const report = await finishWithProgress(checkLeaks(program, calls, options.maxCycles), context);
  context.out(
    options.json
      ? formatJson({ image: target, mcu: program.chip.name, ...report })
      : leaksReportText(target, program.chip, report) +
          (firmware.image?.constantTime === false ? `${LEAKY_IMAGE_NOTE}\n` : ''),
  );
  // As for every command, a cycle limit alone is status 0. The report says that it is no pass.
  const broke = report.calls.some(({ stop }) => stop === 'fault' || stop === 'halted');
  return broke || report.findings.some(isLeak) ? Exit.Failed : Exit.Ok;
}
