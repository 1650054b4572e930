import { chipNamed } from '../core/program/chips';
import {
  MAX_SERIAL_BYTES,
  requireSerialSize,
  serialMessage,
  type SerialInput,
} from '../core/program/serial-input';
import { toJson } from '../core/base/table';
import { toHex, type HexBuffers } from '../core/base/bytes';
import { imageWithBytes, readManifest } from '../core/run/catalogue';
import { InputError } from '../core/base/errors';
import { pick } from '../core/base/collections';
import type { Warning } from '../core/base/warning';
import { storageOn, type KeyStorage } from '../core/run/kem/key-storage';
import { agreesWithHost, answerOf } from '../core/run/kem/calls';
import { describeOutside } from '../core/run/kem/explain-image';
import { isPointer } from '../core/run/call';
import { schemeNamed } from '../core/schemes/schemes';
import type { ImageEntry } from '../core/run/manifest';
import {
  judgeBudgets,
  parseBudgets,
  type Budget,
  type BudgetVerdict,
} from '../core/analysis/profile/budget';
import { compareProfiles } from '../core/analysis/profile/compare';
import {
  comparisonCsv,
  profileSummary,
  toCsv,
  toFolded,
  type ProfileSummary,
} from '../core/analysis/profile/export';
import { isStaticRamKnown } from '../core/analysis/profile/memory';
import { openProfiler } from '../core/analysis/profile/profiler';
import {
  looksLikeSavedRun,
  MAX_SAVED_RUN_BYTES,
  openRun,
  saveRun,
  type SavedRun,
} from '../core/analysis/profile/saved-run';
import { toSpeedscope } from '../core/analysis/profile/speedscope';
import type { Comparison } from '../core/analysis/profile/types';
import {
  pin,
  resolveCall,
  resolveProgram,
  resolveSubject,
  type RunSource,
} from '../core/run/resolve';
import { converse } from '../core/run/conversation';
import { DEFAULT_MAX_CYCLES, type Run } from '../core/run/run';
import { readAnyBytesOption } from './files';
import { givenByteOptions, readArguments, readGivenInputs } from './given-inputs';
import type { PROFILE_OPTIONS } from './options';
import { Outputs, type Written } from './outputs';
import { flagNamed, type Settings, type Target } from './rules';
import { nameOf, type Session } from './session';

export type ProfileSettings = Settings<typeof PROFILE_OPTIONS>;

export interface ProfileReport extends ProfileSummary {
  /** The caller's buffers afterwards. A saved run does not keep them. */
  readonly buffers?: HexBuffers;
  readonly eeprom?: KeyStorage;
  /** Where the public key and capsule live, as sentences, if that is not in RAM. */
  readonly outsideRam?: string;
  /** Only for an entry point that ran to its end. */
  readonly matchesHost?: boolean;
  readonly budgets?: readonly BudgetVerdict[];
  readonly comparison?: Comparison;
}

/** The report, and what a text of it says besides. */
export interface Profiled extends Written {
  readonly report: ProfileReport;
  readonly baseline?: Pick<ProfileReport, 'image' | 'stop' | 'staticRamKnown'>;
  /** The prebuilt image that was run, or a copy of it. */
  readonly image?: ImageEntry;
}

type Measured = SavedRun & Pick<ProfileReport, 'buffers' | 'matchesHost'>;

/** What is sent before the program has said anything. */
async function openingInput({
  uartText,
  uartIn,
}: ProfileSettings): Promise<SerialInput | undefined> {
  const bytes = typeof uartIn === 'function' ? undefined : uartIn;
  if (bytes !== undefined && uartText !== undefined) {
    throw new InputError('Give --uart-text or --uart-in, not both.');
  }
  const content =
    bytes === undefined ? uartText : await readAnyBytesOption(bytes, '--uart-in', MAX_SERIAL_BYTES);
  return content?.length ? requireSerialSize([serialMessage(content)]) : undefined;
}

/** A saved run stands as it is. A program is started as the settings say. */
async function planRun(
  target: Target,
  settings: ProfileSettings,
  session: Session,
): Promise<RunSource | SavedRun> {
  const { library } = session;
  const origin = await session.originOf(target, MAX_SAVED_RUN_BYTES);
  if (origin.kind === 'file' && origin.bytes && looksLikeSavedRun(origin.bytes))
    return openRun(origin.bytes, origin.name);
  const args = await readArguments(settings.seed, settings.arg);
  const subject = { ...settings, origin, args, serial: await openingInput(settings) };
  const loaded = await resolveProgram(subject, library);
  const plain = resolveCall(subject, loaded, library);
  const stray = givenByteOptions(settings).at(0);
  if (!stray) return plain;
  if (!plain.expected) throw new InputError(`--${stray} needs --op, to say whose input it is.`);
  const given = await readGivenInputs(settings, loaded.host.scheme, plain.expected.operation.name);
  return resolveCall({ ...subject, given }, loaded, library);
}

/** Without `--max-cycles`, the run goes far enough to judge its budget. */
function cycleLimit(budgets: readonly Budget[] = []): number {
  const needed = budgets.filter(({ name }) => name === 'cycles').map(({ limit }) => limit + 1);
  return Math.max(DEFAULT_MAX_CYCLES, ...needed);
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
  { maxCycles, uartIn }: ProfileSettings,
  budgets: readonly Budget[] | undefined,
  session: Session,
): Promise<Measured> {
  // A saved run is repeated only to take it to another limit.
  if ('profile' in plan && maxCycles === undefined) return plan;
  const source = 'profile' in plan ? await resolveSubject(plan.subject, session.library) : plan;
  const profiler = await openProfiler(source);
  const { run } = profiler;
  const limit = maxCycles ?? cycleLimit(budgets);
  // A saved run already holds the answers that it was given.
  const answered = typeof uartIn === 'function' && !('profile' in plan);
  await session.finish(
    answered ? converse(run, uartIn, limit, 'Profiling') : run.until(limit, 'Profiling'),
  );
  const buffers = run.buffers
    .map(({ name }, i) => [name, toHex(run.read(i))] as const)
    .filter(([, hex]) => hex);
  return {
    subject: pin(source),
    profile: profiler.profile(),
    buffers: buffers.length > 0 ? Object.fromEntries(buffers) : undefined,
    matchesHost: matchesHost(source, run),
  };
}

function refuseStartOptions(target: string, options: ProfileSettings): void {
  const stray =
    (
      ['op', 'function', 'arg', 'mcu', 'scheme', 'namespace', 'lend', 'uartText', 'uartIn'] as const
    ).find((name) => options[name] !== undefined) ?? givenByteOptions(options).at(0);
  if (stray)
    throw new InputError(`${target} is a saved run, so ${flagNamed(stray)} does not apply.`);
}

/** The files that bytes were given from, as `@file`. */
function filesNamedIn(settings: ProfileSettings): string[] {
  const given = [
    ...givenByteOptions(settings).map((name) => settings[name]),
    ...(settings.arg ?? []),
    settings.uartIn,
  ];
  return given.flatMap((it) =>
    typeof it === 'string' ? (/(?:^|=)@(.*)/s.exec(it)?.[1] ?? []) : [],
  );
}

/** Stack and RAM can only grow, so a budget on them that holds so far may yet be broken. */
const BUDGET_OF_A_PART: Warning = {
  kind: 'unfinished',
  message:
    'The program was still running at the cycle limit, so the budgets judge only the part that ran.',
};

export async function profile(
  target: Target,
  settings: ProfileSettings,
  session: Session,
): Promise<Profiled> {
  const budgets = settings.budget?.flatMap(parseBudgets);
  const plan = await planRun(target, settings, session);
  const other =
    settings.compare === undefined ? undefined : await planRun(settings.compare, settings, session);
  if ([plan, other].every((it) => !it || 'profile' in it))
    refuseStartOptions(nameOf(target), settings);
  for (const path of filesNamedIn(settings)) session.filesRead.add(path);
  const outputs = new Outputs(pick(settings, 'save', 'speedscope', 'folded', 'csv'), session);

  const run = await measure(plan, settings, budgets, session);
  const before =
    other && ('profile' in other ? other : await measure(other, settings, budgets, session));
  const comparison = before && compareProfiles(before.profile, run.profile);
  const written = outputs.write({
    save: () => saveRun(run),
    speedscope: () => toJson(toSpeedscope(run.profile), 0),
    folded: () => toFolded(run.profile),
    csv: () => (comparison ? comparisonCsv(comparison) : toCsv(run.profile, settings.table)),
  });

  const { origin, call, scheme } = run.subject;
  const usesPort = call?.args.some((argument) => isPointer(argument) && argument.port);
  const summary = profileSummary(run.profile);
  const judgedInPart = budgets && summary.stop === 'cycle-limit';
  return {
    ...written,
    report: {
      ...summary,
      warnings: [...summary.warnings, ...(judgedInPart ? [BUDGET_OF_A_PART] : [])],
      buffers: run.buffers,
      eeprom: call?.eeprom && storageOn(chipNamed(run.profile.mcu), call.eeprom.length),
      outsideRam: usesPort && scheme ? describeOutside(schemeNamed(scheme)) : undefined,
      matchesHost: run.matchesHost,
      budgets: budgets && judgeBudgets(run.profile, budgets),
      comparison,
    },
    baseline: before && {
      image: before.profile.name,
      stop: before.profile.stop,
      staticRamKnown: isStaticRamKnown(before.profile),
    },
    image: imageWithBytes(await readManifest(session.library.read), origin.bytes),
  };
}
