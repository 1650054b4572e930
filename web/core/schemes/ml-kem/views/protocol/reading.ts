/** Reading the message from w = v − sᵀ u. */
import { equalBytes } from '../../../../base/bytes';
import { formatCount } from '../../../../base/format';
import { sramAt, type RecordedRun } from '../../../../run/history/recording';
import type { Call } from '../../../protocol/calls';
import type { BitMargin, Decision } from '../../../protocol/data';
import { marginOf, readStep } from '../../../protocol/margins';
import { bitsOf, type Step } from '../../../protocol/story';
import {
  add,
  decode,
  decompress,
  scale,
  SEED_BYTES,
  type Pke,
  type Polynomial,
} from '../../model/ml-kem';
import { COEFFICIENTS, Q } from '../../model/ntt';
import { WHOLE } from './forms';
import type { Reference } from './reference';

/** Compress with d = 1: a coefficient reads as 0 if it is within q / 4 of zero. */
function decisionOf({ dv }: Pke): Decision {
  const quarter = (Q - 1) / 4;
  return {
    modulus: Q,
    lowest: -quarter,
    lowestOne: quarter + 1,
    received: 'v',
    maskUnit: 'Coefficient',
    formula: `v × ${formatCount(Q)}/${2 ** dv} − mask`,
  };
}

function marginsOf(pke: Pke, ct: Uint8Array, mask: Polynomial, w: Polynomial): BitMargin[] {
  return decode(pke.part(ct, pke.k), pke.dv).map((received, i) => ({
    ...{ received, maskIndex: i, mask: mask[i] },
    ...marginOf(decisionOf(pke), w[i]),
  }));
}

function modelledMargins({ pke, dk }: Reference, ct: Uint8Array): BitMargin[] {
  const mask = pke.mask(dk, ct);
  return marginsOf(pke, ct, mask, add(decompress(pke.part(ct, pke.k), pke.dv), scale(mask, -1)));
}

/** For the calls of `mlkem_subtract_from_v` and `mlkem_encode_message`. */
export function messageStep(
  run: RecordedRun,
  reference: Reference,
  unmask: Call,
  call: Call,
): Step {
  const [mask, w] = [unmask.start, unmask.end].map((cycle) =>
    WHOLE.read(run.history.dataAt(cycle), unmask.args[0]),
  );
  const message = sramAt(run, call.end, call.args[0], SEED_BYTES);
  return readStep(call, {
    decision: decisionOf(reference.pke),
    margins: marginsOf(reference.pke, run.result.inputs.ct, mask, w),
    unflipped: run.unflipped && modelledMargins(reference, run.unflipped.ct),
    agrees: equalBytes(message, reference.message),
    bitsAt: ({ running }) => (running ? undefined : bitsOf(message, COEFFICIENTS)),
  });
}
