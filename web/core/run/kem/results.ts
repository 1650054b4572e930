/** What a run of an operation gives, as plain data. */
import type { Warning } from '../../base/warning';
import type { ProbeValues } from '../../program/probes';
import type { Span } from '../phases';
import { describeFailure, type Ending } from '../ending';
import type { Progress } from '../sliced';
import type { Buffers, KemOperation, OperationName } from './entry-points';

/** What a run has cost so far. */
export interface Spent {
  readonly cycles: number;
  readonly stackBytes: number;
  readonly spans: readonly Span[];
}

export type OperationProgress = Progress & Spent;

export interface OperationResult extends Spent, Ending {
  readonly op: OperationName;
  /** What a KEM function returned: 0, or −1 if it refused an input. Otherwise 0. */
  readonly status: number;
  /** Those of its cycles that were spent in callbacks, if it has any. */
  readonly callbackCycles?: number;
  /** The most that its allocator had taken. */
  readonly heapBytes: number;
  /** Stack, heap and static data. */
  readonly ramBytes: number;
  /** The caller's buffers, which `ramBytes` leaves out. */
  readonly bufferBytes: number;
  readonly codeBytes?: number;
  readonly warnings: readonly Warning[];
  readonly inputs: Buffers;
  readonly outputs: Buffers;
  readonly hostOutputs: Buffers;
  readonly hostMilliseconds: number;
  /** It returned the host's status and outputs, and left its inputs alone. */
  readonly matchesHost: boolean;
  /** The values at the scheme's kept probes, by probe name. */
  readonly probed: Readonly<Partial<Record<string, ProbeValues>>>;
}

/** An exchange ends early if an operation does not return, or refuses its input. */
export type ExchangeResults = Partial<Record<KemOperation, OperationResult>>;

/** It returned, and did not refuse its input. */
export function succeeded({ stop, status }: OperationResult): boolean {
  return stop === 'returned' && status === 0;
}

/** Why its figures are not worth showing, as a sentence. Undefined if its answer is right. */
export function describeWrongAnswer(result: OperationResult): string | undefined {
  if (result.matchesHost) return undefined;
  return describeFailure(result) ?? 'The result differs from the host build.';
}
