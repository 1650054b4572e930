import type { ImageEntry } from '../core/catalogue';
import type { KnownAnswerVerdict } from '../core/kem/known-answers';
import type { Buffers, OperationName } from '../core/kem/operations';
import type { OperationProgress, OperationResult } from '../core/kem/results';
import { Job } from './job';
import { Pacer } from './pacer';
import type { Advance, Simulator } from './simulator';

/** The page's handle on a simulated chip in a worker of its own. */
export class RemoteChip {
  private readonly job: Job<Simulator>;

  constructor(
    signal: AbortSignal,
    private readonly pacer = new Pacer(),
  ) {
    const worker = new Worker(new URL('./simulator.worker.ts', import.meta.url), {
      type: 'module',
    });
    this.job = new Job(worker, signal);
  }

  load(image: ImageEntry): Promise<{ flashBytes: number }> {
    return this.job.call((simulator) => simulator.load(document.baseURI, image));
  }

  inputsFromSeed(op: OperationName, seed: string): Promise<Buffers> {
    return this.job.call((simulator) => simulator.inputsFromSeed(op, seed));
  }

  async run(
    op: OperationName,
    inputs: Buffers,
    onProgress?: (progress: OperationProgress) => void,
  ): Promise<OperationResult> {
    await this.job.call((simulator) => simulator.start(op, inputs));
    for (;;) {
      const cycles = await this.pacer.nextSlice();
      const advance = await this.job.call<Advance>((simulator) => simulator.advance(cycles));
      if (advance.done) return advance.result;
      onProgress?.(advance.progress);
    }
  }

  checkHostRecords(): Promise<KnownAnswerVerdict> {
    return this.job.call((simulator) => simulator.checkHostRecords());
  }
}
