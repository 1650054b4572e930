import { recordOperation, type RecordedRun } from '../../web/core/run/history/recording';
import type { OperationName } from '../../web/core/run/kem/operations';
import { completeInputs, DEFAULT_SEED } from '../../web/core/run/kem/seed';
import { finish } from '../../web/core/run/sliced';
import { image } from './assets';

/** An operation on the default seed's inputs, with its history. */
export function recordSeeded(id: string, op: OperationName): RecordedRun {
  const firmware = image(id);
  return finish(recordOperation(firmware, op, completeInputs(firmware.host, op, DEFAULT_SEED)));
}
