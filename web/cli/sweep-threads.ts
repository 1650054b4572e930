/** Where `sweep` measures: in this thread, or in one more for each core. */
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { ImageEntry } from '../core/catalogue';
import { InputError } from '../core/errors';
import { libraryOf } from '../core/kem/schemes';
import { finishInSlices } from '../core/run/sliced';
import type { Measurement } from '../core/tradeoffs/design';
import { measureImage, type Measurer } from '../core/tradeoffs/measure';
import type { Context } from './context';
import { assetsIn } from './files';

type Reply = { cycles: number } | { measurement: Measurement } | { refusal: string };

function measurerHere(appFolder: string): Measurer {
  return (image, onCycles) =>
    finishInSlices(measureImage(image, libraryOf(assetsIn(appFolder))), ({ cycles }) =>
      onCycles(cycles),
    );
}

/** All that a thread does. */
export function serveSweep(): void {
  const measure = measurerHere(workerData as string);
  const reply = (message: Reply): void => parentPort?.postMessage(message);
  parentPort?.on('message', (image: ImageEntry) => {
    measure(image, (cycles) => reply({ cycles })).then(
      (measurement) => reply({ measurement }),
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        reply({ refusal: error.message });
      },
    );
  });
}

function measurerIn(thread: Worker): Measurer {
  return (image, onCycles) =>
    new Promise((resolve, reject) => {
      thread.removeAllListeners('message').removeAllListeners('error');
      thread.on('error', reject).on('message', (reply: Reply) => {
        if ('cycles' in reply) onCycles(reply.cycles);
        else if ('measurement' in reply) resolve(reply.measurement);
        else reject(new InputError(reply.refusal));
      });
      thread.postMessage(image);
    });
}

/** Lends `use` a pool of at most `size`, and ends its threads afterwards. */
export async function withPool(
  size: number,
  { appFolder, threadScript }: Context,
  use: (measure: Measurer) => Promise<void>,
): Promise<void> {
  if (size < 2 || !threadScript) return use(measurerHere(appFolder));
  const start = (): Worker => new Worker(threadScript, { workerData: appFolder });
  const threads = Array.from({ length: size }, start);
  try {
    const idle = threads.map(measurerIn);
    await use(async (image, onCycles) => {
      const measure = idle.pop() as Measurer;
      const measurement = await measure(image, onCycles);
      idle.push(measure);
      return measurement;
    });
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}
