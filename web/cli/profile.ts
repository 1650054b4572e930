import { existsSync, statSync } from 'node:fs';
import { chipNamed } from '../core/avr/chips';
import { knowsStaticData } from '../core/avr/program';
import { toHex } from '../core/bytes';
import { imageWithBytes, readManifest } from '../core/catalogue';
import { InputError } from '../core/errors';
import { describeKeyStorage, LEAKY_IMAGE_NOTE } from '../core/explain/image';
import { agreesWithHost, answerOf, storageOn } from '../core/kem/calls';
import { libraryOf } from '../core/kem/schemes';
import { judgeBudgets, type Budget } from '../core/profile/budget';
import { compareProfiles } from '../core/profile/compare';
import { comparisonCsv, profileSummary, toCsv, toFolded, toJson } from '../core/profile/export';
import { openProfiler } from '../core/profile/profiler';
import { saveRun } from '../core/profile/saved-run';
import { toSpeedscope } from '../core/profile/speedscope';
import type { Comparison, SavedRun } from '../core/profile/types';
import { pin, resolveSubject, type RunSource } from '../core/run/resolve';
import { DEFAULT_MAX_CYCLES, type Run } from '../core/run/run';
import { Exit, type Context, type ExitStatus } from './context';
import { assetsIn, writeText } from './files';
import { finishWithProgress } from './leaks';
import { profileText, type ReportOptions } from './profile-report';
import { givenByteOption, planRun, type SourceOptions } from './profile-source';

export interface ProfileOptions extends SourceOptions, ReportOptions {
  readonly maxCycles?: number;
  readonly budget?: readonly Budget[];
  readonly compare?: string;
  readonly save?: string;
  readonly speedscope?: string;
  readonly folded?: string;
  readonly csv?: string;
  readonly json?: boolean;
}

interface Measured extends SavedRun {
  /** The caller's buffers afterwards, in hex. A saved run does not keep them. */
  readonly buffers?: Readonly<Record<string, string>>;
  readonly matchesHost?: boolean;
}

/** Without `--max-cycles`, the run goes far enough to judge its budget. */
function cycleLimit({ maxCycles, budget = [] }: ProfileOptions): number {
  const needed = budget.filter(({ name }) => name === 'cycles').map(({ limit }) => limit + 1);
  return maxCycles ?? Math.max(DEFAULT_MAX_CYCLES, ...needed);
}

function matchesHost({ host, expected }: RunSource, run: Run): boolean | undefined {
  if (!expected || !run.machine.stop) return undefined;
  const { operation, inputs } = expected;
  return (
    run.ending.stop === 'returned' &&
    agreesWithHost(operation, inputs, answerOf(run, operation), host.call(operation.name, inputs))
  );
}

async function measure(
  plan: RunSource | SavedRun,
  options: ProfileOptions,
  context: Context,
): Promise<Measured> {
  // A saved run is repeated only to take it to another limit.
  if ('profile' in plan && options.maxCycles === undefined) return plan;
  const source =
    'profile' in plan
      ? await resolveSubject(plan.subject, libraryOf(assetsIn(context.appFolder)))
      : plan;
  const profiler = await openProfiler(source);
  const { run } = profiler;
  await finishWithProgress(run.until(cycleLimit(options), 'Profiling'), context);
  const buffers = run.buffers.flatMap(({ name, bytes }, i) =>
    bytes > 0 ? [[name, toHex(run.read(i))] as const] : [],
  );
  return {
    subject: pin(source),
    profile: profiler.profile(),
    buffers: buffers.length > 0 ? Object.fromEntries(buffers) : undefined,
    matchesHost: options.op && matchesHost(source, run),
  };
}

function refuseStartOptions(target: string, options: ProfileOptions): void {
  const stray =
    (['op', 'function', 'arg', 'mcu', 'scheme'] as const).find((name) => name in options) ??
    givenByteOption(options);
  if (stray) throw new InputError(`${target} is a saved run, so --${stray} does not apply.`);
}

function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [statSync(a), statSync(b)];
  return first.isFile() && first.ino === second.ino && first.dev === second.dev;
}

function writeOutputs(
  run: SavedRun,
  comparison: Comparison | undefined,
  programs: readonly string[],
  options: ProfileOptions,
): void {
  const { profile } = run;
  const outputs = [
    [options.save, () => saveRun(run)],
    [options.speedscope, () => toJson(toSpeedscope(profile), 0)],
    [options.folded, () => toFolded(profile)],
    [options.csv, () => (comparison ? comparisonCsv(comparison) : toCsv(profile, options.table))],
  ] as const;
  for (const [path, contents] of outputs) {
    if (path === undefined) continue;
    if (programs.some((program) => isSameFile(path, program))) {
      throw new InputError(`Cannot write ${path}: it is the program.`);
    }
    writeText(path, contents());
  }
}

export async function profile(
  target: string,
  options: ProfileOptions,
  context: Context,
): Promise<ExitStatus> {
  const plan = await planRun(target, options, context);
  const other =
    options.compare === undefined ? undefined : await planRun(options.compare, options, context);
  const programs = [plan, other].flatMap((it) =>
    it && !('profile' in it) ? [it.program.name] : [],
  );
  if (programs.length === 0) refuseStartOptions(target, options);

  const run = await measure(plan, options, context);
  const before = other && ('profile' in other ? other : await measure(other, options, context));
  const baseline = before?.profile;
  const comparison = baseline && compareProfiles(baseline, run.profile);
  const budgets = options.budget && judgeBudgets(run.profile, options.budget);
  writeOutputs(run, comparison, programs, options);

  const { buffers, matchesHost } = run;
  const images = await readManifest(assetsIn(context.appFolder));
  const image = imageWithBytes(images, run.subject.origin.bytes);
  const { call } = run.subject;
  const eeprom = call?.eeprom
    ? storageOn(chipNamed(run.profile.mcu), call.eeprom.length)
    : undefined;
  const notes = [
    !call &&
      image?.id === target &&
      'From reset, an image only idles. Give --op to profile an operation.',
    eeprom && describeKeyStorage(eeprom),
    image?.constantTime === false && LEAKY_IMAGE_NOTE,
  ].filter((note) => typeof note === 'string');
  const known = {
    profile: knowsStaticData(run.subject.origin.bytes),
    baseline: before !== undefined && knowsStaticData(before.subject.origin.bytes),
  };
  context.out(
    options.json
      ? toJson({
          ...profileSummary(run.profile),
          staticRamKnown: known.profile,
          buffers,
          eeprom,
          matchesHost,
          budgets,
          comparison,
        })
      : profileText(
          {
            profile: run.profile,
            knowsStaticData: known,
            matchesHost,
            budgets,
            baseline,
            comparison,
          },
          options,
        ),
  );
  if (!options.json) for (const note of notes) context.out(`\n${note}\n`);
  const failed =
    run.profile.stop === 'fault' || matchesHost === false || budgets?.some(({ met }) => !met);
  return failed ? Exit.Failed : Exit.Ok;
}
