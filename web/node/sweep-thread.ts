/** What each thread of a sweep runs. */
import type { MessagePort } from 'node:worker_threads';
import type { ImageEntry } from '../core/run/catalogue';
import { InputError } from '../core/base/errors';
import { libraryOf } from '../core/schemes/schemes';
import { finishInSlices } from '../core/run/sliced';
import type { Measurement } from '../core/analysis/tradeoffs/design';
import { measureImage } from '../core/analysis/tradeoffs/measure';
import { assetsIn } from './files';

export interface SweepTask {
  readonly appFolder: string;
  readonly image: ImageEntry;
  /** Is sent the cycles run so far. */
  readonly port: MessagePort;
}

/** An error loses its class between threads, so an `InputError` comes back as its message. */
export type SweepAnswer = Measurement | string;

export default async function measure({ appFolder, image, port }: SweepTask): Promise<SweepAnswer> {
  try {
    const work = measureImage(image, libraryOf(assetsIn(appFolder)));
    return await finishInSlices(work, ({ cycles }) => port.postMessage(cycles));
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
