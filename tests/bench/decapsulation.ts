import { callOf, operationIn } from '../../web/core/run/kem/calls';
import { completeInputs, DEFAULT_SEED } from '../../web/core/run/kem/seed';
import type { Image } from '../support/assets';

/** The work that every contender is given. */
export function decapsulation({ program, host }: Image) {
  const inputs = completeInputs(host, 'decaps', DEFAULT_SEED);
  return { inputs, call: callOf(operationIn(program, host.scheme, 'decaps'), inputs) };
}
