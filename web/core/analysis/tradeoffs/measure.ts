/** Measuring an image: what each operation costs on a seed's inputs, provided that it is right. */
import pLimit from 'p-limit';
import { sha256Of } from '../../base/bytes';
import { pick } from '../../base/collections';
import { operationsOf, type ImageEntry } from '../../run/catalogue';
import { runOperation, type Firmware, type OperationOptions } from '../../run/kem/operation-run';
import { OPERATION_LABELS, type OperationName } from '../../run/kem/operations';
import { describeWrongAnswer } from '../../run/kem/results';
import { completeInputs, DEFAULT_SEED } from '../../run/kem/seed';
import { sum } from '../../base/numbers';
import { resolveProgram, type Library } from '../../run/resolve';
import type { AsyncSliced, Sliced } from '../../run/sliced';
import { imageSubject } from '../../run/subject';
import type { MeasuredCost, Measurement } from './design';

/** `failure` says why the answer is wrong, in which case the cost is not worth showing. */
export function* measureOperation(
  firmware: Firmware,
  op: OperationName,
  { seed = DEFAULT_SEED, ...options }: OperationOptions & { readonly seed?: string } = {},
): Sliced<MeasuredCost & { readonly failure: string | undefined }> {
  const inputs = completeInputs(firmware.host, op, seed);
  const result = yield* runOperation(firmware, op, inputs, options);
  return {
    ...pick(result, 'cycles', 'callbackCycles', 'stackBytes', 'heapBytes', 'bufferBytes'),
    ...pick(result, 'ramBytes', 'codeBytes', 'spans'),
    failure: describeWrongAnswer(result),
  };
}

/** Gives the progress of one run after another as cycles that only ever go up. */
export class Odometer {
  private total = 0;

  *count<Result>(work: Sliced<Result>): Sliced<Result> {
    let step = work.next();
    for (let last = 0; !step.done;) {
      const { doing, cycles } = step.value;
      this.total += cycles < last ? cycles : cycles - last;
      last = cycles;
      step = work.next(yield { doing, cycles: this.total });
    }
    return step.value;
  }
}

/** Measures on the inputs that the build used. Its progress counts the cycles of all operations. */
export async function* measureImage(
  image: ImageEntry,
  library: Library,
  operations = operationsOf(image),
): AsyncSliced<Measurement> {
  const firmware = await resolveProgram(imageSubject(image.id), library);
  const costs: Partial<Record<OperationName, MeasuredCost>> = {};
  const problems: string[] = [];
  const odometer = new Odometer();
  for (const op of operations) {
    const { failure, ...cost } = yield* odometer.count(measureOperation(firmware, op));
    if (failure) problems.push(`${OPERATION_LABELS[op]}: ${failure}`);
    // One seed cannot show a spread, so that stays as it was recorded.
    else costs[op] = { ...cost, spread: image.recorded[op].spread };
  }
  const { flashBytes, staticRamBytes } = firmware.program;
  return { sha256: sha256Of(firmware.bytes), flashBytes, staticRamBytes, costs, problems };
}

/** For a caller that can do nothing with part of a measurement. */
export function requireCost({ costs, problems }: Measurement, op: OperationName): MeasuredCost {
  const cost = costs[op];
  if (cost) return cost;
  throw new Error(problems.join(' ') || `${OPERATION_LABELS[op]} was not measured.`);
}

/** Measures an image or a file somewhere: here, in a thread or in a worker. */
export type Measurer<Item = ImageEntry, Result = Measurement> = (
  item: Item,
  onCycles: (cycles: number) => void,
) => Promise<Result>;

export interface SweepProgress {
  readonly finished: number;
  readonly total: number;
  /** Of all the cycles to run, from 0 to 1. */
  readonly share: number;
}

/** A user's file has no record, and is run on many inputs. This is only for the progress shown. */
const FILE_CYCLES = 300_000_000;

function expectedCycles({ recorded }: Measurable): number {
  return recorded ? sum(Object.values(recorded).map(({ cycles }) => cycles)) : FILE_CYCLES;
}

type Measurable = Pick<ImageEntry, 'id'> & Partial<Pick<ImageEntry, 'recorded'>>;

/** Measures `concurrency` images at once, the longest first so that all finish together. */
export async function measureAll<Item extends Measurable, Result>(
  images: readonly Item[],
  measure: Measurer<Item, Result>,
  concurrency: number,
  onMeasured: (image: Item, result: Result) => void,
  onProgress: (progress: SweepProgress) => void,
): Promise<void> {
  const longestFirst = images.toSorted((a, b) => expectedCycles(b) - expectedCycles(a));
  const allCycles = sum(images.map(expectedCycles));
  const cyclesRun = new Map<Item, number>();
  let finished = 0;
  const report = (image: Item, cycles: number): void => {
    cyclesRun.set(image, Math.min(cycles, expectedCycles(image)));
    onProgress({ finished, total: images.length, share: sum([...cyclesRun.values()]) / allCycles });
  };
  const limit = pLimit(concurrency);
  await limit
    .map(longestFirst, async (image) => {
      onMeasured(image, await measure(image, (cycles) => report(image, cycles)));
      finished++;
      report(image, Infinity);
    })
    // After a failure, the images that are still waiting are not started.
    .finally(() => limit.clearQueue());
}
