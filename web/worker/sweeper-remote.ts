import type { Measurement } from '../core/tradeoffs/design';
import type { Measurer } from '../core/tradeoffs/measure';
import { Job } from './job';
import type { Sweeper } from './sweeper';

const MAX_WORKERS = 8;

function remoteMeasurer(signal: AbortSignal): Measurer {
  const worker = new Worker(new URL('./sweeper.worker.ts', import.meta.url), { type: 'module' });
  const job = new Job<Sweeper>(worker, signal);
  return async (image, onCycles) => {
    await job.call((sweeper) => sweeper.start(document.baseURI, image));
    return job.finish<number, Measurement>((sweeper) => sweeper.advance(), onCycles);
  };
}

/** A worker for each core, until `signal` aborts. */
export function workerPool(imageCount: number, signal: AbortSignal): Measurer[] {
  const length = Math.min(imageCount, navigator.hardwareConcurrency || 2, MAX_WORKERS);
  return Array.from({ length }, () => remoteMeasurer(signal));
}
