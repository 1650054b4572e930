/** Counts beside predictions, with 95% confidence intervals. */
import { wordBitsOf } from '../../schemes/threebears/model/threebears';
import type { LabParameters } from './parameters';
import type { Prediction } from './prediction';
import type { Tally } from './trial';

const Z_95 = 1.959964;

export interface Estimate {
  readonly count: number;
  readonly rate: number;
  readonly low: number;
  readonly high: number;
}

/** Wilson's score interval, which stays sound when the count is small or zero. */
export function wilsonInterval(count: number, trials: number): [low: number, high: number] {
  const centre = count + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((count * (trials - count)) / trials + Z_95 ** 2 / 4);
  const scale = trials + Z_95 ** 2;
  return [
    count === 0 ? 0 : (centre - spread) / scale,
    count === trials ? 1 : (centre + spread) / scale,
  ];
}

/** `clustering` is how many of the trials are worth one independent trial. */
function estimate(count: number, trials: number, clustering = 1): Estimate {
  const [low, high] = wilsonInterval(count / clustering, trials / clustering);
  return { count, rate: count / trials, low, high };
}

/** The variance of an exchange's wrong bits, over what independent bits would give. At least 1. */
function clusteringOf({ exchanges, wrongBits, wrongBitsSquared }: Tally, wordBits: number): number {
  const mean = wrongBits / exchanges;
  const independent = mean * (1 - mean / wordBits);
  return independent > 0
    ? Math.max(1, (wrongBitsSquared / exchanges - mean ** 2) / independent)
    : 1;
}

export type Measure = 'bits' | 'anyWrong' | 'failures';

export function estimatesOf(tally: Tally, parameters: LabParameters): Record<Measure, Estimate> {
  const wordBits = wordBitsOf(parameters);
  const { exchanges } = tally;
  return {
    bits: estimate(tally.wrongBits, exchanges * wordBits, clusteringOf(tally, wordBits)),
    anyWrong: estimate(tally.anyWrong, exchanges),
    failures: estimate(tally.failures, exchanges),
  };
}

export function predictedRates(
  { wrongBits, anyWrong, failure }: Prediction,
  parameters: LabParameters,
): Record<Measure, number> {
  return { bits: wrongBits / wordBitsOf(parameters), anyWrong, failures: failure };
}

/** Where a prediction lies against an interval. */
export function placeOf(predicted: number, { low, high }: Estimate): 'below' | 'inside' | 'above' {
  return predicted < low ? 'below' : predicted > high ? 'above' : 'inside';
}
