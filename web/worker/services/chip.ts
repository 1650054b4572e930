import { checkHostRecords, type KnownAnswerVerdict } from '../../core/run/kem/known-answers';
import type { Buffers, OperationName } from '../../core/run/kem/entry-points';
import { runOperation } from '../../core/run/kem/operation-run';
import type { ExchangeInputs } from '../../core/run/kem/exchange';
import { explainExchange } from '../../core/run/kem/explain-exchange';
import type {
  ExchangeResults,
  OperationProgress,
  OperationResult,
} from '../../core/run/kem/results';
import type { Explanation } from '../../core/run/kem/scheme';
import type { ImageEntry } from '../../core/run/manifest';
import { resolveProgram, type Library, type LoadedProgram } from '../../core/run/resolve';
import type { Sliced, LongWork } from '../../core/run/sliced';
import { DEFAULT_SEED } from '../../core/run/kem/seed';
import type { Origin } from '../../core/run/subject';
import type { Measurement } from '../../core/analysis/tradeoffs/design';
import { measureImage } from '../../core/analysis/tradeoffs/measure';

/** Runs operations, and checks them against the host build. */
export class ChipService {
  private last: { id: string; firmware: LoadedProgram } | undefined;

  constructor(private readonly library: Library) {}

  async run(
    origin: Origin,
    op: OperationName,
    inputs: Buffers,
  ): Promise<Sliced<OperationResult, OperationProgress>> {
    return runOperation(await this.load(origin), op, inputs);
  }

  async explain(
    origin: Origin,
    exchange: ExchangeInputs,
    results: ExchangeResults,
  ): Promise<Explanation | undefined> {
    return explainExchange((await this.load(origin)).host, exchange, results);
  }

  async checkHostRecords(origin: Origin): Promise<Sliced<KnownAnswerVerdict, number>> {
    return checkHostRecords((await this.load(origin)).host);
  }

  measure(image: ImageEntry, operations?: readonly OperationName[]): LongWork<Measurement> {
    return measureImage(image, this.library, operations);
  }

  /** An exchange asks for the same image three times. */
  private async load(origin: Origin): Promise<LoadedProgram> {
    const id = origin.name;
    if (this.last?.id !== id) {
      this.last = {
        id,
        firmware: await resolveProgram({ origin, seed: DEFAULT_SEED }, this.library),
      };
    }
    return this.last.firmware;
  }
}
