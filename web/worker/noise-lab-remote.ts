import { Job } from './job';
import type { NoiseLab } from './noise-lab';

/** The noise lab in a worker of its own, which ends with `signal`. */
export function startNoiseLab(signal: AbortSignal): Job<NoiseLab> {
  const worker = new Worker(new URL('./noise-lab.worker.ts', import.meta.url), { type: 'module' });
  return new Job(worker, signal);
}
