import { equalBytes } from '../../core/base/bytes';
import { runExchange, type ExchangeInputs } from '../../core/run/kem/exchange';
import { OPERATION_LABELS, type Buffers, type KemOperation } from '../../core/run/kem/entry-points';
import type { ExchangeResults, OperationResult, Spent } from '../../core/run/kem/results';
import type { Explanation } from '../../core/run/kem/scheme';
import { schemeNamed } from '../../core/schemes/schemes';
import { exchangeFromSeed } from '../../core/run/kem/seed';
import type { ImageEntry } from '../../core/run/manifest';
import { describeFailure } from '../../core/run/ending';
import { originOf } from '../../core/run/subject';
import type { Job } from '../../worker/job';
import type { Pacer } from '../../worker/pacer';
import { withElf } from '../designs/opened';
import type { WireSubject } from '../links/subject-fields';

/** Runs are deterministic, so a flipped capsule bit needs only decapsulation run again. */
export interface Earlier {
  readonly imageId: string;
  readonly results: ExchangeResults;
}

export interface ExchangeProgress {
  readonly results: ExchangeResults;
  /** The operation that has started and not finished. */
  readonly active?: Spent & { readonly op: KemOperation };
  /** It comes with the last result. */
  readonly explanation?: Explanation;
}

interface ExchangeOptions {
  readonly earlier?: Earlier;
  readonly pacer?: Pacer;
  readonly show?: (progress: ExchangeProgress) => void;
}

export function exchangeInputs({ image, seed, given, flips }: WireSubject): ExchangeInputs {
  return exchangeFromSeed(schemeNamed(image.scheme), seed, given, flips);
}

function sameInputs(a: Buffers, b: Buffers): boolean {
  return Object.keys(a).every((name) => equalBytes(a[name], b[name]));
}

/** Runs an exchange in a job's worker. It fails if an operation does not return. */
export function runExchangeIn(
  job: Job,
  image: ImageEntry,
  exchange: ExchangeInputs,
  { earlier, pacer, show }: ExchangeOptions = {},
): Promise<ExchangeResults> {
  let results: ExchangeResults = {};
  const run = async (op: KemOperation, inputs: Buffers): Promise<OperationResult> => {
    const known = earlier?.imageId === image.id ? earlier.results[op] : undefined;
    if (known && sameInputs(known.inputs, inputs)) return known;
    const onProgress = (spent: Spent): void => show?.({ results, active: { ...spent, op } });
    onProgress({ cycles: 0, stackBytes: 0, spans: [] });
    return job.run('chip', 'run', [withElf(originOf(image)), op, inputs], { onProgress, pacer });
  };
  return runExchange(exchange, async (op, inputs) => {
    const result = await run(op, inputs);
    const failure = describeFailure(result);
    if (failure) throw new Error(`${OPERATION_LABELS[op]} failed in ${image.file}. ${failure}`);
    results = { ...results, [op]: result };
    return result;
  });
}
