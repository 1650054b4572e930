/** The lab's jobs. Each has a worker, and shows its results as they come. */
import { useCallback } from 'react';
import { imageNamed } from '../../core/catalogue';
import { COST_IMAGES } from '../../core/kem/families/threebears';
import type { ImageEntry } from '../../core/manifest';
import type { ImageCosts } from '../../core/noise/code-cost';
import { DESIGN_NAMES, type DesignName } from '../../core/noise/designs';
import type { Distribution } from '../../core/noise/distribution';
import type { LabParameters } from '../../core/noise/parameters';
import type { Prediction } from '../../core/noise/prediction';
import { PRESETS } from '../../core/noise/presets';
import type { Tally } from '../../core/noise/trial';
import type { Job } from '../../worker/job';
import { useJob, type JobState, type JobWork } from '../parts/useJob';

export interface Forecast {
  readonly prediction: Prediction;
  readonly offsets: Distribution;
}

export function useForecast(parameters: LabParameters): JobState<Forecast> {
  return useJob(
    useCallback(
      async (job: Job) => ({
        prediction: await job.run('lab', 'predict', [parameters, 'threebears']),
        offsets: await job.run('lab', 'predictOffsets', [parameters]),
      }),
      [parameters],
    ),
  );
}

export function useTrial(
  parameters: LabParameters,
  seed: string,
  exchanges: number,
): JobState<Tally> {
  return useJob<Tally>(
    useCallback(
      (job, onProgress) => job.run('lab', 'trial', [parameters, seed, exchanges], { onProgress }),
      [parameters, seed, exchanges],
    ),
  );
}

export type DesignPredictions = Partial<Record<DesignName, Prediction>>;

export function useDesigns(parameters: LabParameters): JobState<DesignPredictions> {
  return useJob<DesignPredictions>(
    useCallback(
      async (job, show) => {
        const all: DesignPredictions = {};
        for (const name of DESIGN_NAMES) {
          all[name] = await job.run('lab', 'predict', [parameters, name]);
          show({ ...all });
        }
      },
      [parameters],
    ),
  );
}

type PresetFailures = Partial<Record<string, number>>;

const predictPresets: JobWork<PresetFailures> = async (job, show) => {
  const all: PresetFailures = {};
  for (const { id, parameters } of PRESETS.toReversed()) {
    all[id] = (await job.run('lab', 'predict', [parameters, 'threebears'])).failure;
    show({ ...all });
  }
};

export function usePresetFailures(): JobState<PresetFailures> {
  return useJob(predictPresets);
}

export type Costs = Record<keyof typeof COST_IMAGES, ImageCosts>;

export function useCosts(images: readonly ImageEntry[]): JobState<Costs> {
  return useJob(
    useCallback(
      async (job: Job) => {
        const measure = (id: string): Promise<ImageCosts> =>
          job.run('lab', 'measureCosts', [imageNamed(images, id)]);
        return {
          withCode: await measure(COST_IMAGES.withCode),
          without: await measure(COST_IMAGES.without),
        };
      },
      [images],
    ),
  );
}
