import { isOfItsScheme, type Painter } from '../../../run/walk/painter';
import { nttOnChip } from '../../../views/ntt/chip';
import type { NttData } from '../../../views/ntt/data';
import { transformsOf } from '../../../views/ntt/transforms';
import { nttGuide } from '../../../views/ntt/walk';
import { ML_KEM_VIEWS } from './entries';

const ntt: Painter<NttData> = {
  entry: ML_KEM_VIEWS.ntt,
  probes: ['ntt', 'ntt-layer', 'butterfly', 'butterfly-done', 'ntt-done'],
  // Each transform is named by its place in the scheme's own order.
  understands: isOfItsScheme,
  episodes: transformsOf,
  paint: nttOnChip,
  guide: nttGuide,
};

export const ML_KEM_PAINTERS = { ntt };
