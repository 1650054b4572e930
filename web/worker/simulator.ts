import { loadFirmware, type ImageEntry } from '../core/catalogue';
import { checkHostRecords, type KnownAnswerVerdict } from '../core/kem/known-answers';
import {
  OperationRun,
  type Firmware,
  type OperationProgress,
  type OperationResult,
} from '../core/kem/operation-run';
import type { Buffers, OperationName } from '../core/kem/operations';
import { completeInputs } from '../core/kem/seed';
import { assetsAt } from './assets';

export type Advance =
  | { readonly done: false; readonly progress: OperationProgress }
  | { readonly done: true; readonly result: OperationResult };

/** What a worker does for the page. It runs only when asked, so pausing is not asking. */
export class Simulator {
  private firmware: Firmware | undefined;
  private running: OperationRun | undefined;

  async load(pageUrl: string, image: ImageEntry): Promise<{ flashBytes: number }> {
    this.firmware = await loadFirmware(assetsAt(pageUrl), image);
    return { flashBytes: this.firmware.program.flashBytes };
  }

  inputsFromSeed(op: OperationName, seed: string): Buffers {
    return completeInputs(this.loaded().host, op, seed);
  }

  start(op: OperationName, inputs: Buffers): void {
    this.running = new OperationRun(this.loaded(), op, inputs);
  }

  advance(cycles: number): Advance {
    if (!this.running) throw new Error('No operation has been started.');
    const result = this.running.advance(cycles);
    return result ? { done: true, result } : { done: false, progress: this.running.progress };
  }

  checkHostRecords(): KnownAnswerVerdict {
    return checkHostRecords(this.loaded().host);
  }

  private loaded(): Firmware {
    if (!this.firmware) throw new Error('No image has been loaded.');
    return this.firmware;
  }
}
