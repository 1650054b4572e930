import { useCallback, useEffect, useState } from 'react';
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import { OPERATION_LABELS } from '../../core/kem/operations';
import { PAPER_IMAGES, PAPER_OPERATIONS, type PaperOperation } from '../../core/kem/paper';
import type { OperationResult } from '../../core/kem/results';
import { DEFAULT_SEED } from '../../core/kem/seed';
import { describeFailure } from '../../core/run/ending';
import { Pacer } from '../../worker/pacer';
import { RemoteChip } from '../../worker/remote-chip';
import { useTask, type TaskControls } from '../parts/useTask';

export interface ImageMeasurement {
  readonly flashBytes: number;
  readonly results: Partial<Record<PaperOperation, OperationResult>>;
}

/** By image id. It fills in as the runs finish. */
export type Measurements = Readonly<Partial<Record<string, ImageMeasurement>>>;

export const MEASUREMENT_COUNT = PAPER_IMAGES.length * PAPER_OPERATIONS.length;

/** Runs every operation of the paper's four images, in a worker of their own. */
export function usePaperMeasurements(
  images: readonly ImageEntry[],
  waiting: boolean,
): TaskControls & { measurements: Measurements } {
  const [measurements, setMeasurements] = useState<Measurements>({});
  const [pacer] = useState(() => new Pacer());
  useEffect(() => pacer.setPaused(waiting), [pacer, waiting]);
  const measureAll = useCallback(
    async (signal: AbortSignal) => {
      setMeasurements({});
      const chip = new RemoteChip(signal, pacer);
      for (const { id, label } of PAPER_IMAGES) {
        const { flashBytes } = await chip.load(imageNamed(images, id));
        for (const op of PAPER_OPERATIONS) {
          const result = await chip.run(op, await chip.inputsFromSeed(op, DEFAULT_SEED));
          // The cost of a wrong answer is not worth showing.
          if (!result.matchesHost) {
            const cause =
              describeFailure(result) ?? 'Its answer differs from that of the host build.';
            throw new Error(`${OPERATION_LABELS[op]} failed on ${label}. ${cause}`);
          }
          setMeasurements((all) => ({
            ...all,
            [id]: { flashBytes, results: { ...all[id]?.results, [op]: result } },
          }));
        }
      }
    },
    [images, pacer],
  );
  return { ...useTask(measureAll), measurements };
}
