import type { ImageEntry } from '../core/catalogue';
import type { Measurement } from '../core/tradeoffs/design';
import { startMeasuring, type Measuring } from '../core/tradeoffs/measure';
import { assetsAt } from './assets';

/** Measures one image after another for the page, a slice at each request. */
export class Sweeper {
  private measuring: Measuring | undefined;

  async start(pageUrl: string, image: ImageEntry): Promise<void> {
    this.measuring = await startMeasuring(assetsAt(pageUrl), image);
  }

  advance(): IteratorResult<number, Measurement> {
    if (!this.measuring) throw new Error('No image has been loaded.');
    return this.measuring.next();
  }
}
