/** What a run of an operation gives, as plain data. */
import type { Fault } from '../avr/faults';
import type { ProbeValues } from '../avr/probes';
import type { Span } from '../measure/phases';
import type { Buffers, KemOperation, OperationName } from './operation-names';

export interface OperationProgress {
  readonly cycles: number;
  readonly stackBytes: number;
  readonly spans: readonly Span[];
}

export interface OperationResult extends OperationProgress {
  readonly op: OperationName;
  readonly stop: 'returned' | 'halted' | 'cycle-limit' | 'fault';
  readonly fault: Fault | undefined;
  /** What a KEM function returned: 0, or −1 if it refused an input. Otherwise 0. */
  readonly status: number;
  /** Stack plus static data. */
  readonly ramBytes: number;
  /** The caller's buffers, which `ramBytes` leaves out. */
  readonly bufferBytes: number;
  readonly codeBytes: number | undefined;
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

/** Why an operation gave no answer, as a sentence. Undefined if it returned. */
export function describeFailure(result: OperationResult): string | undefined {
  switch (result.stop) {
    case 'returned':
      return undefined;
    case 'fault':
      return result.fault?.message;
    case 'halted':
      return 'The chip halted before the function returned.';
    case 'cycle-limit':
      return 'The function had not returned at the cycle limit.';
  }
}
