/** The options of `leaks` and `check`. */
import { Option, type Command } from 'commander';
import { OPERATIONS } from '../core/kem/operations';
import { DEFAULT_SEED } from '../core/kem/seed';
import { DEFAULT_MAX_CYCLES } from '../core/run/run';
import { ARGUMENT_HELP, argumentOption } from './arguments';
import { check, type CheckOptions } from './check';
import type { Context, ExitStatus } from './context';
import { leaks, type LeaksOptions } from './leaks';
import { numberBetween } from './number-option';
import { DEFAULT_SCHEME, publicKeyOption } from './target';

export function defineCheckCommands(
  command: (name: string, description: string) => Command,
  context: Context,
  finish: (status: ExitStatus) => void,
): void {
  const withTarget = (name: string, description: string): Command =>
    command(name, description)
      .addOption(
        new Option('--op <NAME>', 'check only this entry point')
          .choices(OPERATIONS)
          .conflicts('function'),
      )
      .option('--scheme <NAME>', `the scheme of a FILE (default: ${DEFAULT_SCHEME})`)
      .addOption(publicKeyOption())
      .option('--mcu <NAME>', 'the chip, if the FILE does not say')
      .option('--seed <TEXT>', 'the source of every input that is not given', DEFAULT_SEED);

  withTarget(
    'leaks',
    'check for constant time: find each branch, skip or jump that a secret steers',
  )
    .argument('<IMAGE|FILE>', 'an image from "threebears list", an example, or an ELF file')
    .option('--function <NAME>', 'check this function (default: every entry point that it has)')
    .addOption(argumentOption())
    .option(
      '--max-cycles <N>',
      'stop a call after this many cycles',
      numberBetween(1, 1e12),
      DEFAULT_MAX_CYCLES,
    )
    .addHelpText('after', ARGUMENT_HELP)
    .action(async (target: string, options: LeaksOptions) =>
      finish(await leaks(target, options, context)),
    );

  withTarget('check', 'judge your own entry points against the host build, and rank them')
    .argument('<FILE>', 'an ELF file with any of the entry points, such as bears_mac, or an image')
    .action(async (target: string, options: CheckOptions) =>
      finish(await check(target, options, context)),
    );
}
