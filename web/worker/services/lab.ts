import { Trial, type Tally } from '../../core/analysis/noise/trial';
import type { ImageEntry } from '../../core/run/manifest';
import { measureCosts, type ImageCosts } from '../../core/analysis/noise/code-cost';
import { DESIGNS, type DesignName } from '../../core/analysis/noise/designs';
import type { Distribution } from '../../core/analysis/noise/distribution';
import { LabHost } from '../../core/analysis/noise/lab-host';
import type { LabParameters } from '../../core/analysis/noise/parameters';
import { predict, predictOffsets, type Prediction } from '../../core/analysis/noise/prediction';
import type { Library } from '../../core/run/resolve';
import type { Sliced, LongWork } from '../../core/run/sliced';

/** The noise lab's computations. */
export class Lab {
  constructor(private readonly library: Library) {}

  predict(parameters: LabParameters, design: DesignName): Prediction {
    return predict(parameters, DESIGNS[design]);
  }

  forecast(parameters: LabParameters): { prediction: Prediction; offsets: Distribution } {
    return {
      prediction: predict(parameters, DESIGNS.threebears),
      offsets: predictOffsets(parameters),
    };
  }

  measureCosts(image: ImageEntry): LongWork<ImageCosts> {
    return measureCosts(image, this.library);
  }

  async trial(
    parameters: LabParameters,
    seed: string,
    exchanges: number,
  ): Promise<Sliced<Tally, Tally>> {
    return new Trial(await LabHost.load(this.library.read), parameters, seed).runTo(exchanges);
  }
}
