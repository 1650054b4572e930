import { useCallback, useMemo, useState } from 'react';
import type { ImageEntry } from '../../core/catalogue';
import type { Measurement } from '../../core/tradeoffs/design';
import { measureAll, type SweepProgress } from '../../core/tradeoffs/measure';
import { remoteMeasurer, WORKER_COUNT } from '../../worker/sweeper-remote';
import { useTask, type TaskState } from '../parts/useTask';

export type MeasuredById = ReadonlyMap<string, Measurement>;

export interface Measurements extends TaskState {
  readonly measured: MeasuredById;
  readonly progress: SweepProgress;
  readonly measure: (images: readonly ImageEntry[]) => void;
  readonly cancel: () => void;
  readonly retry: () => void;
}

/** Outlives the screen, so that a visit to Profile loses nothing. */
let measuredSoFar: MeasuredById = new Map();

export function useMeasurements(): Measurements {
  const [measured, setMeasured] = useState(measuredSoFar);
  const [wanted, setWanted] = useState<readonly ImageEntry[]>();
  const [progress, setProgress] = useState<SweepProgress>({ finished: 0, total: 0, share: 0 });

  const task = useMemo(() => {
    if (!wanted) return undefined;
    const keep = ({ id }: ImageEntry, measurement: Measurement): void => {
      measuredSoFar = new Map(measuredSoFar).set(id, measurement);
      setMeasured(measuredSoFar);
    };
    return (signal: AbortSignal) =>
      measureAll(wanted, remoteMeasurer(signal), WORKER_COUNT, keep, setProgress);
  }, [wanted]);
  const { status, error, cancel, restart } = useTask(task);

  const measure = useCallback((images: readonly ImageEntry[]) => {
    setProgress({ finished: 0, total: images.length, share: 0 });
    setWanted([...images]);
  }, []);
  return { measured, progress, status, error, measure, cancel, retry: restart };
}
