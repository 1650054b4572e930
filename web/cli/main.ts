import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { CLOCK_MHZ } from '../core/avr/chips';
import { InputError, printable } from '../core/errors';
import { OPERATIONS } from '../core/kem/operations';
import { DEFAULT_SEED } from '../core/kem/seed';
import { DEFAULT_MAX_CYCLES } from '../core/run/run';
import { DETAILS, MAX_TRACE_CYCLES } from '../core/trace/mac-trace';
import { defineCheckCommands } from './check-commands';
import { Exit, type Context, type ExitStatus } from './context';
import { BYTE_OPTIONS } from './given-inputs';
import { list } from './list';
import { numberBetween } from './number-option';
import { defineProfile } from './profile-command';
import { run, type RunOptions } from './run';
import { DEFAULT_PORT, serve } from './serve';
import { defineSweep } from './sweep-command';
import { DEFAULT_SCHEME, publicKeyOption } from './target';
import { trace, type TraceOptions } from './trace';

const BYTES_HELP = '\nBYTES is hex, or @file for a file of hex text or raw bytes.';

function defineCommands(context: Context, finish: (status: ExitStatus) => void): Command {
  const program = new Command('threebears')
    .description(
      'Run and measure the ThreeBears KEM on a simulated AVR chip. For study, not for protecting data.',
    )
    .version(version)
    .exitOverride()
    // Errors reach the user through `main`, as one line.
    .configureOutput({ writeOut: context.out, writeErr: () => {} });
  const command = (name: string, description: string): Command =>
    program.command(name).description(description).option('--json', 'print JSON');

  command('serve', 'serve the app on the loopback address')
    .option(
      '--port <N>',
      `the port, or 0 for any (default: ${DEFAULT_PORT} if it is free)`,
      numberBetween(0, 65_535),
    )
    .action(async (options: { port?: number; json?: boolean }) =>
      finish(await serve(options, context)),
    );

  command('list', 'list the prebuilt firmware images').action(async (options: { json?: boolean }) =>
    finish(await list(options, context)),
  );

  const runCommand = command(
    'run',
    'run one operation, or a whole key exchange, and check it against the host build',
  )
    .argument(
      '<IMAGE|FILE>',
      'an image from "threebears list", or an ELF file with the same entry points',
    )
    .addOption(new Option('--op <NAME>', 'run only this operation').choices(OPERATIONS))
    .option('--scheme <NAME>', `the scheme of a FILE (default: ${DEFAULT_SCHEME})`)
    .addOption(publicKeyOption())
    .option('--mcu <NAME>', 'the chip, if the FILE does not say')
    .option('--seed <TEXT>', 'the source of every input that is not given', DEFAULT_SEED)
    .option(
      '--clock <MHz>',
      'the clock for times',
      numberBetween(CLOCK_MHZ.min, CLOCK_MHZ.max, false),
      CLOCK_MHZ.default,
    )
    .option(
      '--max-cycles <N>',
      'stop an operation after this many cycles',
      numberBetween(1, 1e12),
      DEFAULT_MAX_CYCLES,
    )
    .addHelpText('after', BYTES_HELP)
    .action(async (target: string, options: RunOptions) =>
      finish(await run(target, options, context)),
    );
  for (const [name, help] of Object.entries(BYTE_OPTIONS))
    runCommand.option(`--${name} <BYTES>`, help);

  const traceCommand = command('trace', 'print the steps of one MAC, read from the running image')
    .argument(
      '<IMAGE|FILE>',
      'an image from "threebears list", or an ELF file with the same probes',
    )
    .addOption(new Option('--csv', 'print CSV, for a spreadsheet').conflicts('json'))
    .option('--op <NAME>', 'the operation; only mac can be traced', 'mac')
    .addOption(
      new Option(
        '--detail <LEVEL>',
        "main is ME's columns or HS's products; lines adds algorithm lines and the stages of a node; words adds word products too",
      )
        .choices(DETAILS)
        .default('main'),
    )
    .option('--mcu <NAME>', 'the chip, if the FILE does not say')
    .option('--seed <TEXT>', 'the source of every operand that is not given', DEFAULT_SEED)
    .option(
      '--max-cycles <N>',
      'stop after this many cycles',
      numberBetween(1, MAX_TRACE_CYCLES),
      MAX_TRACE_CYCLES,
    )
    .addHelpText('after', BYTES_HELP)
    .action(async (target: string, options: TraceOptions) =>
      finish(await trace(target, options, context)),
    );
  for (const name of ['r', 'a', 'b'] as const)
    traceCommand.option(`--${name} <BYTES>`, BYTE_OPTIONS[name]);

  defineProfile(program, context, finish);
  defineCheckCommands(command, context, finish);
  defineSweep(command, context, finish);

  return program;
}

/** Runs one command line, given without the program's name. */
export async function main(args: readonly string[], context: Context): Promise<ExitStatus> {
  let status: ExitStatus = Exit.Ok;
  const program = defineCommands(context, (result) => (status = result));
  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return Exit.Ok;
    if (!(error instanceof CommanderError || error instanceof InputError)) throw error;
    const names = program.commands.map((command) => command.name()).join(', ');
    const message =
      error instanceof CommanderError && error.code === 'commander.help'
        ? `Name a command: ${names}. See --help.`
        : error.message.replace(/^error: /, '').replaceAll('\n', ' ');
    context.progress('');
    context.error(`threebears: ${printable(shorten(message))}\n`);
    return Exit.Usage;
  }
}

/** A message may quote an argument of any length. */
function shorten(message: string): string {
  return message.length > 600 ? `${message.slice(0, 300)}…${message.slice(-300)}` : message;
}
