import { checkHostRecords, type KnownAnswerVerdict } from '../../core/run/kem/known-answers';
import type { Buffers, OperationName } from '../../core/run/kem/entry-points';
import { runOperation } from '../../core/run/kem/operation-run';
import type { OperationProgress, OperationResult } from '../../core/run/kem/results';
import type { ImageEntry } from '../../core/run/manifest';
import { resolveProgram, type Library, type LoadedProgram } from '../../core/run/resolve';
import type { Sliced, Work } from '../../core/run/sliced';
import { imageSubject } from '../../core/run/subject';
import type { Measurement } from '../../core/analysis/tradeoffs/design';
import { measureImage } from '../../core/analysis/tradeoffs/measure';

/** Runs operations, and checks them against the host build. */
export class ChipService {
  private last: { id: string; firmware: LoadedProgram } | undefined;

  constructor(private readonly library: Library) {}

  async run(
    id: string,
    op: OperationName,
    inputs: Buffers,
  ): Promise<Sliced<OperationResult, OperationProgress>> {
    return runOperation(await this.load(id), op, inputs);
  }

  async checkHostRecords(id: string): Promise<Sliced<KnownAnswerVerdict, number>> {
    return checkHostRecords((await this.load(id)).host);
  }

  measure(image: ImageEntry, operations?: readonly OperationName[]): Work<Measurement> {
    return measureImage(image, this.library, operations);
  }

  /** An exchange asks for the same image three times. */
  private async load(id: string): Promise<LoadedProgram> {
    if (this.last?.id !== id) {
      this.last = { id, firmware: await resolveProgram(imageSubject(id), this.library) };
    }
    return this.last.firmware;
  }
}
