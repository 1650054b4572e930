import type { DesignName } from '../../core/analysis/noise/designs';
import type { LabParameters } from '../../core/analysis/noise/parameters';
import type { Prediction } from '../../core/analysis/noise/prediction';
import type { JobWork } from '../parts/useJob';

export type Predictions<Key extends string> = Partial<Record<Key, Prediction>>;

/** Predicts each set of parameters under its design, in turn. */
export function predictEach<Key extends string>(
  wanted: readonly (readonly [Key, LabParameters, DesignName])[],
): JobWork<Predictions<Key>> {
  return async (job, show) => {
    const all: Predictions<Key> = {};
    for (const [key, parameters, design] of wanted) {
      all[key] = await job.run('lab', 'predict', [parameters, design]);
      show({ ...all });
    }
  };
}
