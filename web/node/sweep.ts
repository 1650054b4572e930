import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { chipNamed } from '../core/program/chips';
import { readCortexM4, readManifest, readToolchain, type ImageEntry } from '../core/run/catalogue';
import { InputError } from '../core/base/errors';
import {
  CHOICES,
  filterImages,
  parseValues,
  type Choice,
} from '../core/analysis/tradeoffs/choices';
import { isImage, measureCompetitor, type Competitor } from '../core/analysis/tradeoffs/competitor';
import type { Conditions } from '../core/analysis/tradeoffs/conditions';
import { designOf, type Design } from '../core/analysis/tradeoffs/design';
import { sweepReport, type SweepReport } from '../core/analysis/tradeoffs/export/data';
import { FORMAT_NAMES, FORMATS, type FormatName } from '../core/analysis/tradeoffs/export/formats';
import { measureAll, type Measurer } from '../core/analysis/tradeoffs/measure';
import { Outputs, type Written } from './outputs';
import { withPool, type Pool } from './pool';
import type { Session } from './session';
import { competitorsOf, type SweepSettings, type SweepTarget } from './sweep-files';
import type { SweepAnswer, SweepTask } from './sweep-thread';

export type { SweepSettings, SweepTarget };

/** The choices select among our images. A file has none, and always stays. */
function select(
  all: readonly ImageEntry[],
  named: readonly Competitor[],
  options: SweepSettings,
): Competitor[] {
  const filter = CHOICES.flatMap((choice): [Choice, string[]][] =>
    options[choice] === undefined ? [] : [[choice, parseValues(options[choice], all, choice)]],
  );
  const mcu = options.mcu === undefined ? undefined : chipNamed(options.mcu).name;
  const images = filterImages(all, Object.fromEntries(filter)).filter(
    (image) => image.mcu === (mcu ?? image.mcu),
  );
  const kept =
    named.length > 0 ? named.filter((it) => !isImage(it) || images.includes(it)) : images;
  if (kept.length === 0) {
    throw new InputError('No image is built with all those choices. See "threebears list --json".');
  }
  if (
    options.op !== 'exchange' &&
    kept.every((it) => isImage(it) && !(options.op in it.recorded))
  ) {
    throw new InputError(`None of those images has the operation ${options.op}.`);
  }
  return kept;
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
function inThreads(
  pool: Pool<SweepTask, SweepAnswer>,
  appFolder: string,
): Measurer<Competitor, Design> {
  return async (competitor, onCycles) => {
    const { port1: port, port2: listener } = new MessageChannel();
    const answer = await new Promise<SweepAnswer>((resolve, reject) => {
      listener.on(
        'message',
        (cycles: number) => void Promise.resolve(cycles).then(onCycles).catch(reject),
      );
      pool({ appFolder, competitor, port }, [port]).then(resolve, reject);
    }).finally(() => listener.close());
    if (typeof answer === 'string') throw new InputError(answer);
    return answer;
  };
}

async function measure(
  competitors: readonly Competitor[],
  jobs: number,
  session: Session,
): Promise<Map<Competitor, Design>> {
  const measured = new Map<Competitor, Design>();
  const measureBy = (measurer: Measurer<Competitor, Design>, concurrency: number): Promise<void> =>
    measureAll(
      competitors,
      measurer,
      concurrency,
      (competitor, design) => measured.set(competitor, design),
      ({ finished, total, share }) =>
        session.show({ doing: `Measured ${finished} of ${total}`, share }),
    );
  const here: Measurer<Competitor, Design> = (competitor, onCycles) =>
    session.finish(measureCompetitor(competitor, session.library), ({ cycles }) =>
      onCycles(cycles),
    );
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
  targets: readonly SweepTarget[],
  settings: SweepSettings & { readonly format?: FormatName },
  session: Session,
  write = FORMATS[settings.format ?? formatOfFile(settings.output) ?? 'json'].write,
): Promise<{ report: SweepReport; text: string } & Written> {
  const { output, recorded, jobs = availableParallelism() } = settings;
  const { read } = session.library;
  const images = await readManifest(read);
  const named = await competitorsOf(targets, images, settings, session);
  const competitors = select(images, named, settings);
  const toolchain = await readToolchain(read);
  const cortexM4 = await readCortexM4(read);
  const conditions = conditionsOf(settings);
  const outputs = new Outputs({ output }, session);

  // A file has no record, so it is always measured.
  const toRun = competitors.filter((it) => !recorded || !isImage(it));
  const measured = await measure(toRun, Math.min(jobs, toRun.length), session);
  const designs = competitors.flatMap(
    (it) => measured.get(it) ?? (isImage(it) ? designOf(it) : []),
  );
  const swept = { toolchain, designs, workload: settings.op, conditions, cortexM4 };
  const text = write(swept);
  return { report: sweepReport(swept), text, ...outputs.write({ output: () => text }) };
}
