import { Option, type Command } from 'commander';
import { CLOCK_MHZ } from '../core/avr/chips';
import { formatCount } from '../core/format';
import { OPERATIONS } from '../core/kem/operations';
import { DEFAULT_SEED } from '../core/kem/seed';
import { parseBudgets, type Budget } from '../core/profile/budget';
import { TABLES } from '../core/profile/export';
import { DEFAULT_MAX_CYCLES } from '../core/run/run';
import { ARGUMENT_HELP, argumentOption } from './arguments';
import type { Context, ExitStatus } from './context';
import { BYTE_OPTIONS } from './given-inputs';
import { numberBetween } from './number-option';
import { profile, type ProfileOptions } from './profile';
import { DEFAULT_SCHEME, publicKeyOption } from './target';

export function defineProfile(
  program: Command,
  context: Context,
  finish: (status: ExitStatus) => void,
): void {
  const command = program
    .command('profile')
    .description(
      'count the cycles and stack of any program, by function, line or instruction class',
    )
    .argument(
      '<IMAGE|FILE>',
      'an image from "threebears list", an ELF or Intel HEX file, or a saved run',
    )
    .option('--json', 'print JSON')
    .option('--mcu <NAME>', 'the chip, if the FILE does not say')
    .option('--function <NAME>', 'run to main, then call and measure only this')
    .addOption(argumentOption())
    .addOption(
      new Option('--op <NAME>', 'measure this operation, and check it against the host build')
        .choices(OPERATIONS)
        .conflicts(['function', 'arg']),
    )
    .option('--scheme <NAME>', `the scheme of a FILE (default: ${DEFAULT_SCHEME})`)
    .addOption(publicKeyOption())
    .option('--seed <TEXT>', 'the source of every input that is not given', DEFAULT_SEED)
    .option(
      '--max-cycles <N>',
      `stop after this many cycles (default: ${formatCount(DEFAULT_MAX_CYCLES)})`,
      numberBetween(1, 1e12),
    )
    .option(
      '--budget <LIMITS>',
      'fail above cycles=N, ram=N, stack=N or flash=N; join several with commas',
      (text, earlier: readonly Budget[] | undefined) => [...(earlier ?? []), ...parseBudgets(text)],
    )
    .option('--compare <IMAGE|FILE>', 'show the changes since this saved run or program')
    .addOption(
      new Option('--table <NAME>', 'the table to print, and for --csv')
        .choices(TABLES)
        .default('functions'),
    )
    .option('--top <N>', 'how many rows to print', numberBetween(1, 1e6), 20)
    .option(
      '--clock <MHz>',
      'the clock for times',
      numberBetween(CLOCK_MHZ.min, CLOCK_MHZ.max, false),
      CLOCK_MHZ.default,
    )
    .option('--save <FILE>', 'write the run, with its program, to open here or in the app')
    .option('--speedscope <FILE>', 'write flame graphs for speedscope')
    .option('--folded <FILE>', 'write folded stacks')
    .option('--csv <FILE>', 'write the whole table, or with --compare the differences')
    .addHelpText(
      'after',
      `${ARGUMENT_HELP}\n\nBYTES is hex, or @file for a file of hex text or raw bytes.`,
    )
    .action(async (target: string, options: ProfileOptions) =>
      finish(await profile(target, options, context)),
    );
  for (const [name, help] of Object.entries(BYTE_OPTIONS))
    command.option(`--${name} <BYTES>`, help);
}
