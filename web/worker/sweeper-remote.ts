import type { Progress } from '../core/run/sliced';
import type { Measurement } from '../core/tradeoffs/design';
import type { Measurer } from '../core/tradeoffs/measure';
import { Job } from './job';
import type { Sweeper } from './sweeper';

const MAX_WORKERS = 8;

export const WORKER_COUNT = Math.min(navigator.hardwareConcurrency || 2, MAX_WORKERS);

/** Starts a worker whenever none is idle. They all end when `signal` aborts. */
export function remoteMeasurer(signal: AbortSignal): Measurer {
  const idle: Job<Sweeper>[] = [];
  const start = (): Worker =>
    new Worker(new URL('./sweeper.worker.ts', import.meta.url), { type: 'module' });
  return async (image, onCycles) => {
    const job = idle.pop() ?? new Job<Sweeper>(start(), signal);
    await job.call((sweeper) => sweeper.start(document.baseURI, image));
    const measurement = await job.finish<Progress, Measurement>(
      (sweeper) => sweeper.advance(),
      ({ cycles }) => onCycles(cycles),
    );
    idle.push(job);
    return measurement;
  };
}
