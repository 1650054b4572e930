import type { ImageEntry } from '../core/catalogue';
import { checkHostRecords, type KnownAnswerVerdict } from '../core/kem/known-answers';
import { runOperation, type Firmware } from '../core/kem/operation-run';
import type { Buffers, OperationName } from '../core/kem/operations';
import type { OperationProgress, OperationResult } from '../core/kem/results';
import { libraryOf } from '../core/kem/schemes';
import { completeInputs } from '../core/kem/seed';
import { resolveProgram } from '../core/run/resolve';
import { nextSlice, type Sliced } from '../core/run/sliced';
import { imageSubject } from '../core/run/subject';
import { assetsAt } from './assets';

export type Advance =
  | { readonly done: false; readonly progress: OperationProgress }
  | { readonly done: true; readonly result: OperationResult };

/** What a worker does for the page. It runs only when asked, so pausing is not asking. */
export class Simulator {
  private firmware: Firmware | undefined;
  private running: Sliced<OperationResult, OperationProgress> | undefined;

  async load(pageUrl: string, image: ImageEntry): Promise<{ flashBytes: number }> {
    this.firmware = await resolveProgram(imageSubject(image.id), libraryOf(assetsAt(pageUrl)));
    return { flashBytes: this.firmware.program.flashBytes };
  }

  inputsFromSeed(op: OperationName, seed: string): Buffers {
    return completeInputs(this.loaded().host, op, seed);
  }

  start(op: OperationName, inputs: Buffers): void {
    this.running = runOperation(this.loaded(), op, inputs);
  }

  async advance(cycles: number): Promise<Advance> {
    if (!this.running) throw new Error('No operation has been started.');
    const step = await nextSlice(this.running, cycles);
    return step.done ? { done: true, result: step.value } : { done: false, progress: step.value };
  }

  checkHostRecords(): KnownAnswerVerdict {
    return checkHostRecords(this.loaded().host);
  }

  private loaded(): Firmware {
    if (!this.firmware) throw new Error('No image has been loaded.');
    return this.firmware;
  }
}
