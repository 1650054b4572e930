/** The order in which three methods of long multiplication take their byte products. */
import { countUp } from '../../../base/numbers';

export type ScanMethod = 'operand' | 'product' | 'rps';

/** Byte `a` of one operand times byte `b` of the other. */
export interface BytePair {
  readonly a: number;
  readonly b: number;
}

const WORD_BYTES = 4;
/** As in BYTE_TIMES_WORD of rps.inc. */
const RPS_ORDER = [3, 1, 2, 0];

function columns(length: number): BytePair[][] {
  return countUp(2 * length - 1).map((column) =>
    countUp(length)
      .map((a) => ({ a, b: column - a }))
      .filter(({ b }) => b >= 0 && b < length),
  );
}

/** Its passes in order: the rows, the columns or the word products. `bytes` is whole words. */
export function scanPasses(method: ScanMethod, bytes: number): BytePair[][] {
  if (method === 'operand') return countUp(bytes).map((b) => countUp(bytes).map((a) => ({ a, b })));
  if (method === 'product') return columns(bytes);
  return columns(bytes / WORD_BYTES)
    .flat()
    .map((word) =>
      countUp(WORD_BYTES).flatMap((a) =>
        RPS_ORDER.map((b) => ({ a: WORD_BYTES * word.a + a, b: WORD_BYTES * word.b + b })),
      ),
    );
}
