import type { Library } from '../../core/run/resolve';
import type { StageRecord } from '../../core/run/serial-line';
import type { LongWork } from '../../core/run/sliced';
import { exchangeWithUno, type UnoExchange } from '../../core/schemes/ml-kem/uno';

/** Runs an Arduino sketch against the host build. */
export class Uno {
  constructor(private readonly library: Library) {}

  exchange(seed: string): LongWork<UnoExchange, readonly StageRecord[]> {
    return exchangeWithUno(this.library, seed);
  }
}
