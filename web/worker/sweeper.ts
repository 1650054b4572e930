import type { ImageEntry } from '../core/catalogue';
import { libraryOf } from '../core/kem/schemes';
import { nextSlice, type Progress, type Work } from '../core/run/sliced';
import type { Measurement } from '../core/tradeoffs/design';
import { measureImage } from '../core/tradeoffs/measure';
import { assetsAt } from './assets';

/** Measures one image after another for the page, a slice at each request. */
export class Sweeper {
  private measuring: Work<Measurement> | undefined;

  start(pageUrl: string, image: ImageEntry): void {
    this.measuring = measureImage(image, libraryOf(assetsAt(pageUrl)));
  }

  advance(): Promise<IteratorResult<Progress, Measurement>> {
    if (!this.measuring) throw new Error('No image has been loaded.');
    return nextSlice(this.measuring);
  }
}
