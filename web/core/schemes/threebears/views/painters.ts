import { compareOnChip } from './compare';
import { KARATSUBA_PAINTER } from './karatsuba/painter';
import { LIMBS_PAINTER } from './limbs';
import { STREAM_PAINTER } from './stream/painter';
import { TABLE_PAINTER } from './table/painter';
import { TOOM_PAINTER } from './toom/painter';
import { TRIPLE_MAC_PAINTER } from './triple-mac/painter';

/** Auto takes the first that is active, and grains are listed in this order too. */
export const BEARS_PAINTERS = {
  limbs: LIMBS_PAINTER,
  triplemac: TRIPLE_MAC_PAINTER,
  karatsuba: KARATSUBA_PAINTER,
  toom: TOOM_PAINTER,
  table: TABLE_PAINTER,
  stream: STREAM_PAINTER,
};

export const BEARS_PAIR_PAINTERS = { compare: compareOnChip };
