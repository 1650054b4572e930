import type { ImageEntry } from '../core/catalogue';
import { libraryOf } from '../core/kem/schemes';
import { measureCosts, type ImageCosts } from '../core/noise/code-cost';
import { DESIGNS, type DesignName } from '../core/noise/designs';
import type { Distribution } from '../core/noise/distribution';
import { LabHost } from '../core/noise/lab-host';
import type { LabParameters } from '../core/noise/parameters';
import { predict, predictOffsets, type Prediction } from '../core/noise/prediction';
import { Trial, type Tally } from '../core/noise/trial';
import { finishInSlices } from '../core/run/sliced';
import { assetsAt } from './assets';

/** The noise lab's long computations, each call a short slice. */
export class NoiseLab {
  private trial: Trial | undefined;

  predict(parameters: LabParameters, design: DesignName): Prediction {
    return predict(parameters, DESIGNS[design]);
  }

  predictOffsets(parameters: LabParameters): Distribution {
    return predictOffsets(parameters);
  }

  async startTrial(pageUrl: string, parameters: LabParameters, seed: string): Promise<void> {
    this.trial = new Trial(await LabHost.load(assetsAt(pageUrl)), parameters, seed);
  }

  runTo(exchanges: number): Tally {
    if (!this.trial) throw new Error('No trial has been started.');
    return this.trial.runTo(exchanges);
  }

  async measureCosts(pageUrl: string, image: ImageEntry): Promise<ImageCosts> {
    return finishInSlices(measureCosts(image, libraryOf(assetsAt(pageUrl))));
  }
}
