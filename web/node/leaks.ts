import { findAddress } from '../core/program/program';
import { InputError } from '../core/base/errors';
import { operationIn } from '../core/run/kem/calls';
import type { Firmware } from '../core/run/kem/operation-run';
import { kernelNamed } from '../core/schemes/schemes';
import { checkLeaks, type LeakReport } from '../core/analysis/leaks/check';
import { entryCalls } from '../core/analysis/leaks/entry-points';
import { parseArguments } from '../core/run/arguments';
import type { Call } from '../core/run/call';
import { readArguments } from './given-inputs';
import type { LEAKS_OPTIONS } from './options';
import type { Settings, Target } from './rules';
import { nameOf, type Session } from './session';

export interface LeaksReport extends LeakReport {
  readonly image: string;
  readonly mcu: string;
}

export interface Checked {
  readonly report: LeaksReport;
  readonly leaksOnPurpose: boolean;
}

type LeaksSettings = Settings<typeof LEAKS_OPTIONS>;

function chooseCalls(
  { program, host }: Firmware,
  options: LeaksSettings,
  texts: readonly string[],
): Call[] {
  const args = parseArguments(texts, options.seed);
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
  target: Target,
  settings: LeaksSettings,
  session: Session,
): Promise<Checked> {
  const args = await readArguments(settings.seed, settings.arg);
  const firmware = await session.load(target, { ...settings, args });
  const { program, image } = firmware;
  const calls = chooseCalls(firmware, settings, args);
  const found = await session.finish(checkLeaks(program, calls, settings.maxCycles));
  return {
    report: { image: nameOf(target), mcu: program.chip.name, ...found },
    leaksOnPurpose: image?.constantTime === false,
  };
}
