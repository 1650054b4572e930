import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { chipNamed } from '../core/program/chips';
import { imageNamed, readManifest, readToolchain, type ImageEntry } from '../core/run/catalogue';
import { InputError } from '../core/base/errors';
import {
  CHOICES,
  filterImages,
  parseValues,
  type Choice,
} from '../core/analysis/tradeoffs/choices';
import type { Conditions } from '../core/analysis/tradeoffs/conditions';
import { designOf, type Measurement } from '../core/analysis/tradeoffs/design';
import { sweepReport, type SweepReport } from '../core/analysis/tradeoffs/export/data';
import { FORMAT_NAMES, FORMATS, type FormatName } from '../core/analysis/tradeoffs/export/formats';
import { measureAll, measureImage, type Measurer } from '../core/analysis/tradeoffs/measure';
import { requireWritable, writeText } from './files';
import type { SWEEP_OPTIONS } from './options';
import { withPool, type Pool } from './pool';
import type { Settings } from './rules';
import type { Session } from './session';
import type { SweepAnswer, SweepTask } from './sweep-thread';

export type SweepSettings = Omit<Settings<typeof SWEEP_OPTIONS>, 'format'>;

function select(
  all: readonly ImageEntry[],
  ids: readonly string[],
  options: SweepSettings,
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

function conditionsOf(settings: SweepSettings): Conditions {
  return {
    chip: settings.chip === undefined ? undefined : chipNamed(settings.chip),
    clockMHz: settings.clock,
    milliamps: settings.current,
    volts: settings.voltage,
    appRamBytes: settings.appRam,
    appFlashBytes: settings.appFlash,
    appEepromBytes: settings.appEeprom,
    timeLimitMs: settings.time,
  };
}

/** If `onCycles` throws, the measurement fails. */
function inThreads(pool: Pool<SweepTask, SweepAnswer>, appFolder: string): Measurer {
  return async (image, onCycles) => {
    const { port1: port, port2: listener } = new MessageChannel();
    const answer = await new Promise<SweepAnswer>((resolve, reject) => {
      listener.on(
        'message',
        (cycles: number) => void Promise.resolve(cycles).then(onCycles).catch(reject),
      );
      pool({ appFolder, image, port }, [port]).then(resolve, reject);
    }).finally(() => listener.close());
    if (typeof answer === 'string') throw new InputError(answer);
    return answer;
  };
}

async function measure(
  images: readonly ImageEntry[],
  jobs: number,
  session: Session,
): Promise<Map<ImageEntry, Measurement>> {
  const measured = new Map<ImageEntry, Measurement>();
  const measureBy = (measurer: Measurer, concurrency: number): Promise<void> =>
    measureAll(
      images,
      measurer,
      concurrency,
      (image, measurement) => measured.set(image, measurement),
      ({ finished, total, share }) =>
        session.show({ doing: `Measured ${finished} of ${total}`, share }),
    );
  const here: Measurer = (image, onCycles) =>
    session.finish(measureImage(image, session.library), ({ cycles }) => onCycles(cycles));
  const { appFolder, threadScript } = session.installation;
  const spread = (pool: Pool<SweepTask, SweepAnswer>): Promise<void> =>
    measureBy(inThreads(pool, appFolder), jobs);
  if (jobs < 2 || !threadScript) await measureBy(here, 1);
  else await withPool(threadScript, spread, jobs, session.controls.signal);
  return measured;
}

export function formatOfFile(path = ''): FormatName | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return FORMAT_NAMES.find((name) => FORMATS[name].extension === extension);
}

/** `write` makes the text that goes to `output`. */
export async function sweep(
  ids: readonly string[],
  settings: SweepSettings & { readonly format?: FormatName },
  session: Session,
  write = FORMATS[settings.format ?? formatOfFile(settings.output) ?? 'json'].write,
): Promise<{ report: SweepReport; text: string }> {
  const { output, recorded, jobs = availableParallelism() } = settings;
  const { read } = session.library;
  const images = select(await readManifest(read), ids, settings);
  const toolchain = await readToolchain(read);
  const conditions = conditionsOf(settings);
  if (output !== undefined) requireWritable(output);

  const measured = recorded
    ? undefined
    : await measure(images, Math.min(jobs, images.length), session);
  const designs = images.map((image) => designOf(image, measured?.get(image)));
  const swept = { toolchain, designs, workload: settings.op, conditions };
  const text = write(swept);
  if (output !== undefined) writeText(output, text);
  return { report: sweepReport(swept), text };
}
