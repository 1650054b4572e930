/** Measures images again, on the inputs that the build used. */
import { sha256 } from '@noble/hashes/sha2.js';
import { toHex } from '../bytes';
import type { ImageEntry, ReadAsset } from '../catalogue';
import { runOperation, type Firmware } from '../kem/operation-run';
import { OPERATION_LABELS, OPERATIONS, type OperationName } from '../kem/operations';
import { libraryOf } from '../kem/schemes';
import { completeInputs, DEFAULT_SEED } from '../kem/seed';
import { sum } from '../numbers';
import { describeFailure } from '../run/ending';
import { resolveProgram } from '../run/resolve';
import { imageSubject } from '../run/subject';
import type { Cost, Measurement } from './design';

/** Yields the cycles run so far, after each slice. */
export type Measuring = Generator<number, Measurement, undefined>;

function* measuring(image: ImageEntry, firmware: Firmware, digest: string): Measuring {
  const costs: Partial<Record<OperationName, Cost>> = {};
  const problems: string[] = [];
  let cyclesBefore = 0;
  for (const op of OPERATIONS.filter((name) => name in image.recorded)) {
    const work = runOperation(firmware, op, completeInputs(firmware.host, op, DEFAULT_SEED));
    let step;
    while (!(step = work.next()).done) yield cyclesBefore + step.value.cycles;
    const result = step.value;
    const { cycles, stackBytes, bufferBytes } = result;
    cyclesBefore += cycles;
    if (result.matchesHost) {
      // One seed cannot show a spread, so that stays as it was recorded.
      costs[op] = { cycles, stackBytes, bufferBytes, spread: image.recorded[op].spread };
    } else {
      const cause = describeFailure(result) ?? 'The result differs from the host build.';
      problems.push(`${OPERATION_LABELS[op]}: ${cause}`);
    }
  }
  const { flashBytes, staticRamBytes } = firmware.program;
  return { sha256: digest, flashBytes, staticRamBytes, costs, problems };
}

export async function startMeasuring(read: ReadAsset, image: ImageEntry): Promise<Measuring> {
  const firmware = await resolveProgram(imageSubject(image.id), libraryOf(read));
  return measuring(image, firmware, toHex(sha256(firmware.bytes)));
}

/** Measures one image at a time: here, in a thread or in a worker. */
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

/** Shares the images among a pool, the longest first so that all of it finishes together. */
export async function measureAll(
  images: readonly ImageEntry[],
  pool: readonly Measurer[],
  onMeasured: (image: ImageEntry, measurement: Measurement) => void,
  onProgress: (progress: SweepProgress) => void,
): Promise<void> {
  const queue = [...images].sort((a, b) => recordedCycles(b) - recordedCycles(a));
  const allCycles = sum(images.map(recordedCycles));
  const cyclesRun = new Map<ImageEntry, number>();
  let finished = 0;
  const report = (image: ImageEntry, cycles: number): void => {
    cyclesRun.set(image, Math.min(cycles, recordedCycles(image)));
    onProgress({ finished, total: images.length, share: sum([...cyclesRun.values()]) / allCycles });
  };
  const work = async (measure: Measurer): Promise<void> => {
    for (let image = queue.shift(); image; image = queue.shift()) {
      onMeasured(image, await measure(image, report.bind(undefined, image)));
      finished++;
      report(image, Infinity);
    }
  };
  await Promise.all(pool.map(work));
}
