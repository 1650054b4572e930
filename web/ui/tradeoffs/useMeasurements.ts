import { useCallback, useMemo, useState } from 'react';
import type { ImageEntry } from '../../core/run/catalogue';
import type { Measurement } from '../../core/analysis/tradeoffs/design';
import { measureAll, type SweepProgress } from '../../core/analysis/tradeoffs/measure';
import { poolMeasurer, WORKER_COUNT } from '../../worker/pool';
import { useJob, type JobControls, type JobWork } from '../parts/useJob';

export type MeasuredById = ReadonlyMap<string, Measurement>;

export interface Measurements extends JobControls {
  readonly measured: MeasuredById;
  readonly progress: SweepProgress;
  /** Where the last measuring was asked for, which is where its progress and its error are shown. */
  readonly place: string | undefined;
  readonly measure: (images: readonly ImageEntry[], place?: string) => void;
}

/** Outlives the screen, so that a visit to Profile loses nothing. */
let measuredSoFar: MeasuredById = new Map();

export function useMeasurements(): Measurements {
  const [measured, setMeasured] = useState(measuredSoFar);
  const [wanted, setWanted] = useState<readonly ImageEntry[]>();
  const [place, setPlace] = useState<string>();
  const work = useMemo<JobWork<SweepProgress> | undefined>(() => {
    if (!wanted) return undefined;
    const keep = ({ id }: ImageEntry, measurement: Measurement): void => {
      measuredSoFar = new Map(measuredSoFar).set(id, measurement);
      setMeasured(measuredSoFar);
    };
    return ({ signal }, show) => measureAll(wanted, poolMeasurer(signal), WORKER_COUNT, keep, show);
  }, [wanted]);
  const { value, ...controls } = useJob(work);

  const measure = useCallback((images: readonly ImageEntry[], at?: string) => {
    setWanted([...images]);
    setPlace(at);
  }, []);
  const progress = value ?? { finished: 0, total: wanted?.length ?? 0, share: 0 };
  return { ...controls, measured, progress, place, measure };
}
