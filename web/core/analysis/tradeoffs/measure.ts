/** Measuring an image: what each operation costs on a seed's inputs, provided that it is right. */
import { sha256 } from '@noble/hashes/sha2.js';
import pLimit from 'p-limit';
import { toHex } from '../../base/bytes';
import { operationsOf, type ImageEntry } from '../../run/catalogue';
import { runOperation, type Firmware, type OperationOptions } from '../../run/kem/operation-run';
import { OPERATION_LABELS, type OperationName } from '../../run/kem/operations';
import { describeWrongAnswer } from '../../run/kem/results';
import { completeInputs, DEFAULT_SEED } from '../../run/kem/seed';
import { sum } from '../../base/numbers';
import { resolveProgram, type Library } from '../../run/resolve';
import type { Progress, Sliced } from '../../run/sliced';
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
  const { cycles, stackBytes, bufferBytes, ramBytes, codeBytes, spans } = result;
  const failure = describeWrongAnswer(result);
  return { cycles, stackBytes, bufferBytes, ramBytes, codeBytes, spans, failure };
}

/** Measures on the inputs that the build used. Its progress counts the cycles of all operations. */
export async function* measureImage(
  image: ImageEntry,
  library: Library,
  operations = operationsOf(image),
): AsyncGenerator<Progress, Measurement, number | undefined> {
  const firmware = await resolveProgram(imageSubject(image.id), library);
  const costs: Partial<Record<OperationName, MeasuredCost>> = {};
  const problems: string[] = [];
  let cyclesBefore = 0;
  for (const op of operations) {
    const work = measureOperation(firmware, op);
    let step = work.next();
    while (!step.done) {
      step = work.next(yield { doing: step.value.doing, cycles: cyclesBefore + step.value.cycles });
    }
    const { failure, ...cost } = step.value;
    cyclesBefore += cost.cycles;
    if (failure) problems.push(`${OPERATION_LABELS[op]}: ${failure}`);
    // One seed cannot show a spread, so that stays as it was recorded.
    else costs[op] = { ...cost, spread: image.recorded[op].spread };
  }
  const { flashBytes, staticRamBytes } = firmware.program;
  return { sha256: toHex(sha256(firmware.bytes)), flashBytes, staticRamBytes, costs, problems };
}

/** For a caller that can do nothing with part of a measurement. */
export function requireCost({ costs, problems }: Measurement, op: OperationName): MeasuredCost {
  const cost = costs[op];
  if (cost) return cost;
  throw new Error(problems.join(' ') || `${OPERATION_LABELS[op]} was not measured.`);
}

/** Runs `measureImage` somewhere: here, in a thread or in a worker. */
export type Measurer = (
  image: ImageEntry,
  onCycles: (cycles: number) => void,
) => Promise<Measurement>;

export interface SweepProgress {
  readonly finished: number;
  readonly total: number;
  /** Of all the cycles to run, from 0 to 1. */
  readonly share: number;
}

function recordedCycles(image: ImageEntry): number {
  return sum(Object.values(image.recorded).map(({ cycles }) => cycles));
}

/** Measures `concurrency` images at once, the longest first so that all finish together. */
export async function measureAll(
  images: readonly ImageEntry[],
  measure: Measurer,
  concurrency: number,
  onMeasured: (image: ImageEntry, measurement: Measurement) => void,
  onProgress: (progress: SweepProgress) => void,
): Promise<void> {
  const longestFirst = images.toSorted((a, b) => recordedCycles(b) - recordedCycles(a));
  const allCycles = sum(images.map(recordedCycles));
  const cyclesRun = new Map<ImageEntry, number>();
  let finished = 0;
  const report = (image: ImageEntry, cycles: number): void => {
    cyclesRun.set(image, Math.min(cycles, recordedCycles(image)));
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
