import type { Painter } from '../../../run/walk/painter';
import { keccakOnChip } from './chip';
import type { KeccakData } from './data';
import { KECCAK_VIEWS } from './entries';
import { permutationsOf } from './permutations';
import { keccakGuide } from './walk';

/** It needs no probe: with fewer, the model fills in more. */
const keccak: Painter<KeccakData> = {
  entry: KECCAK_VIEWS.keccak,
  episodes: permutationsOf,
  innermost: true,
  paint: keccakOnChip,
  guide: keccakGuide,
};

export const KECCAK_PAINTERS = { keccak };
