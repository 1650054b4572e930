import type { Extent } from '../../run/walk/walk';
import type { Sponge } from './data';

/** By this cycle, so many bytes have gone in or come out. */
export interface Mark {
  readonly cycle: number;
  readonly bytes: number;
}

/** One use of a sponge, from its starting state to its last byte of output. */
export interface SpongeUse extends Extent, Pick<Sponge, 'making' | 'hash' | 'rate' | 'address'> {
  /** Bytes of the first block that go in with the starting state. */
  readonly prefixBytes: number;
  readonly absorbStart: number;
  readonly paddingStart: number;
  readonly absorbed: readonly Mark[];
  readonly squeezed: readonly Mark[];
}
