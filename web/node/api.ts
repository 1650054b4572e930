/** Each command as a function that checks what it is given, and returns what `--json` prints. */
import type { SweepReport } from '../core/analysis/tradeoffs/export/data';
import { assemble, type AssembleReport } from './assemble';
import { build, source, type BuildReport, type SourceReport } from './build';
import { check, type CheckReport } from './check';
import { exportCode, type ExportReport } from './export';
import { markHomework, type AnswerTarget, type HomeworkReport } from './homework';
import { leaks, type LeaksReport } from './leaks';
import { list, type ListReport } from './list';
import {
  ASSEMBLE_OPTIONS,
  BUILD_OPTIONS,
  CHECK_OPTIONS,
  EXPORT_OPTIONS,
  HOMEWORK_OPTIONS,
  LEAKS_OPTIONS,
  PROFILE_OPTIONS,
  RUN_OPTIONS,
  SOURCE_OPTIONS,
  SWEEP_OPTIONS,
  TASKS_OPTIONS,
  TRACE_OPTIONS,
} from './options';
import { profile, type ProfileReport } from './profile';
import {
  checked,
  requireKind,
  settle,
  text,
  textOrBytes,
  texts,
  type Options,
  type Rule,
  type Rules,
  type Settings,
  type Target,
} from './rules';
import { run, type RunReport } from './run';
import { Session, type Act, type Controls, type Installation } from './session';
import { sweep, type SweepTarget } from './sweep';
import { tasks, type TasksReport } from './tasks';
import { trace, type TraceReport } from './trace';

export type RunOptions = Options<typeof RUN_OPTIONS> & Controls;
export type TraceOptions = Options<typeof TRACE_OPTIONS> & Controls;
export type ProfileOptions = Options<typeof PROFILE_OPTIONS> & Controls;
export type LeaksOptions = Options<typeof LEAKS_OPTIONS> & Controls;
export type CheckOptions = Options<typeof CHECK_OPTIONS> & Controls;
export type HomeworkOptions = Options<typeof HOMEWORK_OPTIONS> &
  Controls & { readonly task: Target };
export type TasksOptions = Options<typeof TASKS_OPTIONS> & Controls;
export type AssembleOptions = Options<typeof ASSEMBLE_OPTIONS> & Controls;
export type BuildOptions = Options<typeof BUILD_OPTIONS> & Controls;
export type SourceOptions = Options<typeof SOURCE_OPTIONS> & Controls;
export type ExportOptions = Options<typeof EXPORT_OPTIONS> & Controls;
export type SweepOptions = Options<typeof SWEEP_OPTIONS> & Controls;

export interface Api {
  /** Lists the prebuilt firmware images. */
  readonly list: (options?: Controls) => Promise<ListReport>;
  /** Runs one operation, or a whole key exchange, and checks it against the host build. */
  readonly run: (target: Target, options?: RunOptions) => Promise<RunReport>;
  /** Gives the steps of one MAC, read from the running image. */
  readonly trace: (target: Target, options?: TraceOptions) => Promise<TraceReport>;
  /** Counts the cycles and stack of any program, or opens a saved run. */
  readonly profile: (target: Target, options?: ProfileOptions) => Promise<ProfileReport>;
  /** Checks for constant time: finds each branch, skip or jump that a secret steers. */
  readonly leaks: (target: Target, options?: LeaksOptions) => Promise<LeaksReport>;
  readonly check: {
    /** Marks these files and folders as answers to a task. */
    (
      answers: AnswerTarget | readonly AnswerTarget[],
      options: HomeworkOptions,
    ): Promise<HomeworkReport>;
    /** Judges a program's entry points against the host build, and ranks them. */
    (target: Target, options?: CheckOptions): Promise<CheckReport>;
  };
  /** Describes one task, or else every task of the ladder. */
  readonly tasks: (task?: Target, options?: TasksOptions) => Promise<TasksReport>;
  /** Assembles and links these files, and writes the program to `output`. */
  readonly assemble: (
    paths: string | readonly string[],
    options: AssembleOptions,
  ) => Promise<AssembleReport>;
  /** Writes a design like an image, with other choices or changed assembly, and checks its answers. */
  readonly build: (image: string, options: BuildOptions) => Promise<BuildReport>;
  /** Lists the assembly files of an image or a design, or gives the text of one. */
  readonly source: (image: string, options?: SourceOptions) => Promise<SourceReport>;
  /** Writes an image's sources with a Makefile, or without an image the library MicroKem. */
  readonly export: (image: string | undefined, options: ExportOptions) => Promise<ExportReport>;
  /** Measures these images and ELF files, or all the images if there are none. */
  readonly sweep: (
    targets?: readonly SweepTarget[],
    options?: SweepOptions,
  ) => Promise<SweepReport>;
}

const TARGET = textOrBytes('IMAGE|FILE', 'what to run');

const IMAGE = text('IMAGE', 'what to export');

const SOURCES = texts('FILE', 'what to assemble');

function checkCompetitor(it: SweepTarget): SweepTarget {
  if (typeof it === 'string' || it instanceof Uint8Array) return TARGET.check(it);
  const { name, bytes } = Object(it) as typeof it;
  const isNamed = typeof name === 'string' && bytes instanceof Uint8Array;
  requireKind(it, isNamed, 'a list of strings, Uint8Arrays or objects with a name and bytes');
  return { name, bytes: new Uint8Array(bytes) };
}

const COMPETITORS: Rule<readonly SweepTarget[]> = {
  help: 'what to measure',
  check: (it) => [it].flat().map(checkCompetitor),
};

const CONTROLS: { [Name in keyof Controls]-?: Rule<Controls[Name]> } = {
  signal: {
    help: 'stops the work',
    check: (it) => requireKind(it, it instanceof AbortSignal, 'an AbortSignal'),
  },
  onProgress: {
    help: 'is told of the progress',
    check: (it) => requireKind(it, typeof it === 'function', 'a function'),
  },
};

function first<Given, Value>(rule: Rule<Given, Value>, given: Given): Value {
  return checked('The first argument', () => rule.check(given));
}

export function apiFor(installation: Installation): Api {
  async function answer<Table extends Rules, Report>(
    table: Table,
    perform: (settings: Settings<Table>, session: Session) => Promise<{ report: Report }>,
    options: unknown = {},
  ): Promise<Report> {
    const isObject = typeof options === 'object' && options !== null && !Array.isArray(options);
    checked('The options argument', () => requireKind(options, isObject, 'an object'));
    const settings = settle({ ...table, ...CONTROLS }, options as object);
    const { report } = await perform(settings, new Session(installation, settings));
    // As printed JSON does, this leaves out what is undefined and shares nothing with the run.
    return JSON.parse(JSON.stringify(report)) as Report;
  }

  const command =
    <Table extends Rules, Report>(
      table: Table,
      perform: Act<Target, Settings<Table>, { report: Report }>,
    ) =>
    (target: Target, options?: Options<Table>): Promise<Report> =>
      answer(table, (...rest) => perform(first(TARGET, target), ...rest), options);

  return {
    list: (options) => answer({}, (_, session) => list(session), options),
    run: command(RUN_OPTIONS, run),
    trace: command(TRACE_OPTIONS, trace),
    profile: command(PROFILE_OPTIONS, profile),
    leaks: command(LEAKS_OPTIONS, leaks),
    check: ((target: Target, options?: Partial<HomeworkOptions>) =>
      options?.task === undefined
        ? command(CHECK_OPTIONS, check)(target, options)
        : answer(
            HOMEWORK_OPTIONS,
            (...rest) => markHomework(first(COMPETITORS, [target].flat()), ...rest),
            options,
          )) as Api['check'],
    tasks: (task, options) =>
      answer(
        TASKS_OPTIONS,
        (...rest) => tasks(task === undefined ? task : first(TARGET, task), ...rest),
        options,
      ),
    assemble: (paths, options) =>
      answer(ASSEMBLE_OPTIONS, (...rest) => assemble(first(SOURCES, paths), ...rest), options),
    build: command(BUILD_OPTIONS, build),
    source: command(SOURCE_OPTIONS, source),
    export: (image, options) =>
      answer(
        EXPORT_OPTIONS,
        (...rest) => exportCode(image === undefined ? image : first(IMAGE, image), ...rest),
        options,
      ),
    sweep: (targets = [], options) =>
      answer(SWEEP_OPTIONS, (...rest) => sweep(first(COMPETITORS, targets), ...rest), options),
  };
}
