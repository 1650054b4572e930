import { CompareView } from './compare/CompareView';
import { KaratsubaView } from './karatsuba/KaratsubaView';
import { LimbsView } from './limbs/LimbsView';
import { ProtocolView } from './protocol/ProtocolView';
import { TripleMacView } from './triple-mac/TripleMacView';

export const BEARS_COMPONENTS = {
  protocol: ProtocolView,
  limbs: LimbsView,
  triplemac: TripleMacView,
  karatsuba: KaratsubaView,
  compare: CompareView,
};
