import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { chipNamed } from '../core/avr/chips';
import { imageNamed, readManifest, readToolchain, type ImageEntry } from '../core/catalogue';
import { InputError, printable } from '../core/errors';
import { formatShare } from '../core/format';
import { CHOICES, filterImages, parseValues, type Choice } from '../core/tradeoffs/choices';
import type { Conditions } from '../core/tradeoffs/conditions';
import { designOf, type Measurement, type Workload } from '../core/tradeoffs/design';
import { FORMAT_NAMES, FORMATS, type FormatName } from '../core/tradeoffs/export/formats';
import { reportOf, rowsOf, type Column } from '../core/tradeoffs/export/report';
import type { Sweep } from '../core/tradeoffs/export/sweep';
import { measureAll } from '../core/tradeoffs/measure';
import { Exit, type Context, type ExitStatus } from './context';
import { assetsIn, requireWritable, writeText } from './files';
import { withPool } from './sweep-threads';
import { formatTable } from './table';

export interface SweepOptions extends Partial<Record<Choice, string>> {
  readonly op: Workload;
  readonly format?: FormatName | 'table';
  readonly json?: boolean;
  readonly output?: string;
  readonly recorded?: boolean;
  readonly jobs?: number;
  readonly mcu?: string;
  readonly chip?: string;
}

function select(
  all: readonly ImageEntry[],
  ids: readonly string[],
  options: SweepOptions,
): ImageEntry[] {
  const named = ids.length > 0 ? [...new Set(ids)].map((id) => imageNamed(all, id)) : all;
  const filter = CHOICES.flatMap((choice): [Choice, string[]][] =>
    options[choice] === undefined ? [] : [[choice, parseValues(options[choice], all, choice)]],
  );
  const mcu = options.mcu === undefined ? undefined : chipNamed(options.mcu).name;
  const images = filterImages(named, Object.fromEntries(filter)).filter(
    (image) => image.mcu === (mcu ?? image.mcu),
  );
  if (images.length === 0) {
    throw new InputError('No image is built with all those choices. See "threebears list --json".');
  }
  if (options.op !== 'exchange' && !images.some(({ recorded }) => options.op in recorded)) {
    throw new InputError(`None of those images has the operation ${options.op}.`);
  }
  return images;
}

function toText(sweep: Sweep): string {
  const { caption, figures, verdicts, notes } = reportOf(sweep);
  const table = (columns: readonly Column[]): string =>
    formatTable(
      columns.map(({ title }) => title),
      rowsOf(columns).map((row) => row.map(printable)),
    );
  const footer = notes.map((note) => `${printable(note)}\n`).join('');
  return [`${caption}\n`, table(figures), table(verdicts), footer].join('\n');
}

function writerFor({ json, format, output = '' }: SweepOptions): (sweep: Sweep) => string {
  const extension = extname(output).slice(1).toLowerCase();
  const implied = FORMAT_NAMES.find((name) => FORMATS[name].extension === extension);
  const name = json ? 'json' : (format ?? implied ?? 'table');
  return name === 'table' ? toText : FORMATS[name].write;
}

export async function sweep(
  ids: readonly string[],
  options: SweepOptions,
  quantities: Conditions,
  context: Context,
): Promise<ExitStatus> {
  const read = assetsIn(context.appFolder);
  const images = select(await readManifest(read), ids, options);
  const toolchain = await readToolchain(read);
  const chip = options.chip === undefined ? undefined : chipNamed(options.chip);
  if (options.output !== undefined) requireWritable(options.output);

  const measured = new Map<ImageEntry, Measurement>();
  if (!options.recorded) {
    const jobs = Math.min(options.jobs ?? availableParallelism(), images.length);
    await withPool(jobs, context, (measure) =>
      measureAll(
        images,
        measure,
        jobs,
        (image, measurement) => measured.set(image, measurement),
        ({ finished, total, share }) =>
          context.progress(`Measured ${finished} of ${total}: ${formatShare(share, 1)}`),
      ),
    );
    context.progress('');
  }

  const designs = images.map((image) => designOf(image, measured.get(image)));
  const conditions = { ...quantities, chip };
  const text = writerFor(options)({ toolchain, designs, workload: options.op, conditions });
  if (options.output === undefined) context.out(text);
  else writeText(options.output, text);

  const failures = designs.flatMap(({ image, problems }) =>
    problems.map((problem) => `${image.id}: ${problem}`),
  );
  for (const failure of failures) context.error(`threebears: ${printable(failure)}\n`);
  return failures.length > 0 ? Exit.Failed : Exit.Ok;
}
