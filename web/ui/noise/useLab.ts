/** The lab's jobs. Each has a worker, and shows its results as they come. */
import { useCallback, useState } from 'react';
import { imageNamed, type ImageEntry } from '../../core/catalogue';
import { COST_IMAGES, type ImageCosts } from '../../core/noise/code-cost';
import { DESIGN_NAMES, type DesignName } from '../../core/noise/designs';
import type { Distribution } from '../../core/noise/distribution';
import type { LabParameters } from '../../core/noise/parameters';
import type { Prediction } from '../../core/noise/prediction';
import { PRESETS } from '../../core/noise/presets';
import type { Tally } from '../../core/noise/trial';
import type { Job } from '../../worker/job';
import type { NoiseLab } from '../../worker/noise-lab';
import { startNoiseLab } from '../../worker/noise-lab-remote';
import { useTask, type TaskControls } from '../parts/useTask';

const EXCHANGES_PER_SLICE = 200;

export type LabJob<T> = TaskControls & { readonly value: T | undefined };
type Work<T> = (job: Job<NoiseLab>, show: (value: T) => void) => Promise<void>;

/** `work` must be memoised. What an earlier one showed is never given as the result of a later. */
function useLabJob<T>(work: Work<T>): LabJob<T> {
  const [shown, setShown] = useState<{ work: Work<T>; value: T }>();
  const task = useCallback(
    (signal: AbortSignal) => work(startNoiseLab(signal), (value) => setShown({ work, value })),
    [work],
  );
  return { ...useTask(task), value: shown?.work === work ? shown.value : undefined };
}

export interface Forecast {
  readonly prediction: Prediction;
  readonly offsets: Distribution;
}

export function useForecast(parameters: LabParameters): LabJob<Forecast> {
  return useLabJob(
    useCallback<Work<Forecast>>(
      async (job, show) =>
        show({
          prediction: await job.call((lab) => lab.predict(parameters, 'threebears')),
          offsets: await job.call((lab) => lab.predictOffsets(parameters)),
        }),
      [parameters],
    ),
  );
}

export function useTrial(
  parameters: LabParameters,
  seed: string,
  exchanges: number,
): LabJob<Tally> {
  return useLabJob(
    useCallback<Work<Tally>>(
      async (job, show) => {
        await job.call((lab) => lab.startTrial(document.baseURI, parameters, seed));
        for (let done = 0; done < exchanges; done += EXCHANGES_PER_SLICE) {
          const next = Math.min(done + EXCHANGES_PER_SLICE, exchanges);
          show(await job.call((lab) => lab.runTo(next)));
        }
      },
      [parameters, seed, exchanges],
    ),
  );
}

export type DesignPredictions = Partial<Record<DesignName, Prediction>>;

export function useDesigns(parameters: LabParameters): LabJob<DesignPredictions> {
  return useLabJob(
    useCallback<Work<DesignPredictions>>(
      async (job, show) => {
        const all: DesignPredictions = {};
        for (const name of DESIGN_NAMES) {
          all[name] = await job.call((lab) => lab.predict(parameters, name));
          show({ ...all });
        }
      },
      [parameters],
    ),
  );
}

type PresetFailures = Partial<Record<string, number>>;

const predictPresets: Work<PresetFailures> = async (job, show) => {
  const all: PresetFailures = {};
  for (const { id, parameters } of PRESETS.toReversed()) {
    all[id] = (await job.call((lab) => lab.predict(parameters, 'threebears'))).failure;
    show({ ...all });
  }
};

export function usePresetFailures(): LabJob<PresetFailures> {
  return useLabJob(predictPresets);
}

export type Costs = Record<keyof typeof COST_IMAGES, ImageCosts>;

export function useCosts(images: readonly ImageEntry[]): LabJob<Costs> {
  return useLabJob(
    useCallback<Work<Costs>>(
      async (job, show) => {
        const measure = (id: string): Promise<ImageCosts> => {
          const image = imageNamed(images, id);
          return job.call((lab) => lab.measureCosts(document.baseURI, image));
        };
        const withCode = await measure(COST_IMAGES.withCode);
        show({ withCode, without: await measure(COST_IMAGES.without) });
      },
      [images],
    ),
  );
}
