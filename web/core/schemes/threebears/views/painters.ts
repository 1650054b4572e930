import { compareOnChip } from './compare';
import { KARATSUBA_PAINTER } from './karatsuba/painter';
import { LIMBS_PAINTER } from './limbs';
import { PROTOCOL_PAINTER } from './protocol/painter';
import { TRIPLE_MAC_PAINTER } from './triple-mac/painter';

/** Auto takes the first that is active, and grains are listed in this order too. */
export const BEARS_PAINTERS = {
  limbs: LIMBS_PAINTER,
  triplemac: TRIPLE_MAC_PAINTER,
  karatsuba: KARATSUBA_PAINTER,
  protocol: PROTOCOL_PAINTER,
};

export const BEARS_PAIR_PAINTERS = { compare: compareOnChip };
