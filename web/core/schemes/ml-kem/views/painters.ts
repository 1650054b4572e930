import { isOfItsScheme, type Painter } from '../../../run/walk/painter';
import { nttOnChip } from './ntt/chip';
import type { NttData } from './ntt/data';
import { transformsOf } from './ntt/transforms';
import { nttGuide } from './ntt/walk';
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
