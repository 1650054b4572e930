import { useCallback, useEffect, useState } from 'react';
import { imageNamed, type ImageEntry } from '../../core/run/catalogue';
import { PAPER_IMAGES, PAPER_OPERATIONS } from '../../core/schemes/threebears/paper';
import type { Measurement } from '../../core/analysis/tradeoffs/design';
import { Pacer } from '../../worker/pacer';
import { useJob, type JobState } from '../parts/useJob';

/** By image id. It fills in as the runs finish. */
export type Measurements = Readonly<Partial<Record<string, Measurement>>>;

export const MEASUREMENT_COUNT = PAPER_IMAGES.length * PAPER_OPERATIONS.length;

/** Runs every operation of the paper's four images, in a worker of their own. */
export function usePaperMeasurements(
  images: readonly ImageEntry[],
  waiting: boolean,
): JobState<Measurements> {
  const [pacer] = useState(() => new Pacer());
  useEffect(() => pacer.setPaused(waiting), [pacer, waiting]);
  return useJob<Measurements>(
    useCallback(
      async (job, show) => {
        const all: Record<string, Measurement> = {};
        for (const { id, label } of PAPER_IMAGES) {
          all[id] = await job.run('chip', 'measure', [imageNamed(images, id), PAPER_OPERATIONS], {
            pacer,
          });
          if (all[id].problems.length > 0)
            throw new Error(`${label} failed. ${all[id].problems[0]}`);
          show({ ...all });
        }
      },
      [images, pacer],
    ),
  );
}
