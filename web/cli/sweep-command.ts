/** The options of `sweep`. */
import { Option, type Command } from 'commander';
import { CHOICE_LABELS, CHOICES } from '../core/tradeoffs/choices';
import { DEFAULT_CONDITIONS, QUANTITIES, QUANTITY_KEYS } from '../core/tradeoffs/conditions';
import { WORKLOADS } from '../core/tradeoffs/design';
import { FORMAT_NAMES } from '../core/tradeoffs/export/formats';
import type { Context, ExitStatus } from './context';
import { numberBetween } from './number-option';
import { sweep, type SweepOptions } from './sweep';

const MAX_JOBS = 64;

export function defineSweep(
  command: (name: string, description: string) => Command,
  context: Context,
  finish: (status: ExitStatus) => void,
): void {
  const defined = command('sweep', 'measure many images, and write JSON, CSV, Markdown or LaTeX')
    .argument('[IMAGE...]', 'images from "threebears list" (default: all)')
    .addOption(
      new Option('--format <NAME>', "what to write (default: by FILE's extension, or a table)")
        .choices(['table', ...FORMAT_NAMES])
        .conflicts('json'),
    )
    .option('--output <FILE>', 'write there, not to standard output')
    .option('--recorded', 'run nothing, and give the figures that the build recorded')
    .option(
      '--jobs <N>',
      'images to measure at once (default: one a core)',
      numberBetween(1, MAX_JOBS),
    )
    .addOption(
      new Option('--op <NAME>', 'what a table, Markdown or LaTeX shows')
        .choices(WORKLOADS)
        .default('exchange'),
    );
  for (const choice of CHOICES) {
    defined.option(`--${choice} <LIST>`, `${CHOICE_LABELS[choice]}: keep only these`);
  }
  defined
    .option('--mcu <NAME>', 'keep only the images built for this chip')
    .option('--chip <NAME>', "judge the fit on this chip (default: each image's own)");
  const quantities = QUANTITY_KEYS.map((key) => {
    const { name, about, unit, min, max, whole } = QUANTITIES[key];
    const option = new Option(`--${name} <${unit}>`, about)
      .argParser(numberBetween(min, max, whole))
      .default(DEFAULT_CONDITIONS[key]);
    defined.addOption(option);
    return { key, attribute: option.attributeName() };
  });
  defined
    .addHelpText('after', '\nA LIST has commas between its values.')
    .action(async (ids: string[], options: SweepOptions) => {
      const given = quantities.map(({ key, attribute }): [string, unknown] => [
        key,
        defined.getOptionValue(attribute),
      ]);
      const conditions = { ...DEFAULT_CONDITIONS, ...Object.fromEntries(given) };
      finish(await sweep(ids, options, conditions, context));
    });
}
