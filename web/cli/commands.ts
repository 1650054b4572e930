/** The commands, and the flags that their options become. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { pick } from '../core/base/collections';
import { InputError, messageOf } from '../core/base/errors';
import { FORMAT_NAMES } from '../core/analysis/tradeoffs/export/formats';
import { assemble } from '../node/assemble';
import { build, source } from '../node/build';
import { check } from '../node/check';
import { exportCode } from '../node/export';
import { markHomework } from '../node/homework';
import { leaks } from '../node/leaks';
import { list } from '../node/list';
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
} from '../node/options';
import { STANDARD_OUTPUT, type Written } from '../node/outputs';
import { profile } from '../node/profile';
import {
  choice,
  flagNamed,
  number,
  settle,
  toggle,
  type Rule,
  type Rules,
  type Settings,
} from '../node/rules';
import { run } from '../node/run';
import type { Act, Session } from '../node/session';
import { tasks } from '../node/tasks';
import { trace } from '../node/trace';
import { printAssemble } from './assemble-report';
import { printBuild, printSource } from './build-report';
import { printCheck } from './check-report';
import type { Printed } from './context';
import { printExport } from './export-report';
import { printLeaks } from './leaks-report';
import { printList } from './list-report';
import { printProfile } from './profile-report';
import { printRun } from './run-report';
import { DEFAULT_PORT, serve } from './serve';
import { printSweep } from './sweep-report';
import { printHomework, printTasks } from './tasks-report';
import { printTrace } from './trace-report';

/** What ends the help of a command that has a flag with this placeholder. */
const PLACEHOLDER_HELP = {
  'KIND:N': `Each --arg is the function's next argument:
  secret:16, public:16   a pointer to 16 bytes that come from the seed
  secret:4=00c0ffee      a pointer to these bytes; =@file reads hex text or raw bytes
  u8:16, u32:16          the number 16 itself, as wide as its parameter (u8 to u64, i8 to i64)
  secret-u16[=N]         a secret number, from the seed unless it is given
  value:16               a number of 8 or 16 bits
  f32:1.5, struct:N      a floating-point number, or a struct of N bytes passed by value`,
  BYTES:
    'BYTES is hex, or @file for a file of hex text or raw bytes. A key may also be PEM, DER, base64, a NIST record or a C array.',
  LIST: 'A LIST has commas between its values.',
};

function flagOf(name: string, rule: Rule<unknown>): Option {
  const flag = flagNamed(name);
  const option = new Option(rule.placeholder ? `${flag} <${rule.placeholder}>` : flag, rule.help);
  option.default(rule.default);
  if (rule.choices) return option.choices(rule.choices);
  if (!rule.fromText) return option;
  return option.argParser((text, earlier) => {
    try {
      return rule.fromText?.(text, earlier);
    } catch (error) {
      // Commander names the flag when its parser throws this kind of error.
      throw new InvalidArgumentError(messageOf(error));
    }
  });
}

function printed<Argument, Given, Shown, Result>(
  perform: Act<Argument, Given, Result>,
  print: (result: Result, settings: Shown) => Printed,
): Act<Argument, Given & Shown, Printed> {
  return async (argument, settings, session) => {
    const result = await perform(argument, settings, session);
    return { ...pick(result as Written, 'piped', 'unwritten'), ...print(result, settings) };
  };
}

/** `check` does one of two things, and each has flags that mean nothing to the other. */
const checkOrMark: Act<
  string[],
  Settings<typeof CHECK_OPTIONS & typeof HOMEWORK_OPTIONS>,
  Printed
> = (files, settings, session) => {
  const isMarking = settings.task !== undefined;
  const own = { ...(isMarking ? HOMEWORK_OPTIONS : CHECK_OPTIONS), json: true };
  const [stray] =
    Object.entries(settings).find(([name, value]) => value !== undefined && !(name in own)) ?? [];
  if (stray)
    throw new InputError(
      `${flagNamed(stray)} ${isMarking ? 'cannot be used with' : 'needs'} --task.`,
    );
  if (isMarking) return printed(markHomework, printHomework)(files, settings, session);
  if (files.length > 1) throw new InputError('Give one FILE, or name a --task that they answer.');
  return printed(check, printCheck)(files[0], settings, session);
};

export function defineCommands(
  program: Command,
  session: Session,
  print: (printed: Printed, how: { json: boolean; strict?: boolean }) => void,
): void {
  /** `notWithJson` names a flag that also chooses the form of the output. */
  function define<Table extends Rules, Argument>(
    name: string,
    description: string,
    options: Table,
    act: Act<Argument, Settings<Table>, Printed>,
    notWithJson?: string,
  ): Command {
    const command = program.command(name).description(description).option('--json', 'print JSON');
    const rules = Object.entries(options);
    for (const [option, rule] of rules) {
      command.addOption(flagOf(option, rule).conflicts(option === notWithJson ? 'json' : []));
    }
    for (const [placeholder, help] of Object.entries(PLACEHOLDER_HELP)) {
      if (rules.some(([, rule]) => rule.placeholder === placeholder))
        command.addHelpText('after', `\n${help}`);
    }
    return command.action(async () => {
      const { json = false, ...flags } = command.opts<{ json?: boolean }>();
      const piped = rules.find(
        ([option, { placeholder }]) =>
          placeholder === 'FILE' && command.getOptionValue(option) === STANDARD_OUTPUT,
      );
      if (json && piped && notWithJson === undefined) {
        throw new InputError(`--json and --${piped[0]} - cannot both write to standard output.`);
      }
      const settings = { ...settle(options, flags), json };
      print(await act(command.processedArgs[0] as Argument, settings, session), settings);
    });
  }
  const anImageOr = (others: string): [string, string] => [
    '<IMAGE|FILE>',
    `an image from "threebears list", ${others}`,
  ];

  const portHelp = `the port, or 0 for any (default: ${DEFAULT_PORT} if it is free)`;
  define(
    'serve',
    'serve the app on the loopback address',
    { port: number('N', portHelp, { min: 0, max: 65_535 }) },
    (_, { port }) => serve(session.installation, port),
  );

  define('list', 'list the prebuilt firmware images', {}, async () =>
    printList(await list(session)),
  );

  define(
    'run',
    'run one operation, or a whole key exchange, and check it against the host build',
    RUN_OPTIONS,
    printed(run, printRun),
  ).argument(...anImageOr('or an ELF file with the same entry points'));

  define(
    'trace',
    'print the steps of one MAC or Keccak permutation, read from the running image',
    { csv: toggle('print CSV, for a spreadsheet'), ...TRACE_OPTIONS },
    printed(trace, printTrace),
    'csv',
  ).argument(...anImageOr('or an ELF file with the same probes'));

  define(
    'profile',
    'count the cycles and stack of any program, by function, line or instruction class',
    PROFILE_OPTIONS,
    printed(profile, printProfile),
  ).argument(...anImageOr('an ELF or Intel HEX file, or a saved run'));

  define(
    'leaks',
    'check for constant time: find each branch, skip or jump that a secret steers',
    LEAKS_OPTIONS,
    printed(leaks, printLeaks),
  ).argument(...anImageOr('an example, or an ELF file'));

  define(
    'check',
    'judge your own entry points against the host build, or mark answers to a task',
    { ...CHECK_OPTIONS, ...HOMEWORK_OPTIONS },
    checkOrMark,
  ).argument(
    '<FILE...>',
    'an ELF file with any of the entry points, such as bears_mac, or an image; with --task, answers and folders of them',
  );

  define(
    'tasks',
    'list the homework tasks, or describe one',
    TASKS_OPTIONS,
    printed(tasks, printTasks),
  ).argument('[ID|FILE]', "a task's id, such as mul16, or a teacher's file");

  define(
    'assemble',
    'assemble and link your own files, as avr-gcc -nostdlib does',
    ASSEMBLE_OPTIONS,
    printed(assemble, printAssemble),
  ).argument('<FILE...>', 'assembly in the syntax of GNU as');

  const like = ['<IMAGE>', 'the image from "threebears list" that the design is like'] as const;
  define(
    'build',
    'make an image with other choices or changed assembly, with no compiler',
    BUILD_OPTIONS,
    printed(build, printBuild),
  ).argument(...like);

  define(
    'source',
    "list a design's assembly files, or print one to start from",
    SOURCE_OPTIONS,
    printed(source, printSource),
  ).argument(...like);

  define(
    'export',
    "write the Arduino library MicroKem, or one image's sources with a Makefile",
    EXPORT_OPTIONS,
    printed(exportCode, printExport),
  ).argument('[IMAGE]', 'for --format make, an image from "threebears list"');

  const format = choice('NAME', SWEEP_OPTIONS.format.help, ['table', ...FORMAT_NAMES] as const);
  define(
    'sweep',
    'measure many images, and write JSON, CSV, Markdown or LaTeX',
    { ...SWEEP_OPTIONS, format },
    printSweep,
    'format',
  ).argument(
    '[IMAGE|FILE...]',
    'images from "threebears list", and ELF files with KEM entry points (default: all images)',
  );
}
