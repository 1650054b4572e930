import { CompareView } from './compare/CompareView';
import { KaratsubaView } from './karatsuba/KaratsubaView';
import { LimbsView } from './limbs/LimbsView';
import { TripleMacView } from './triple-mac/TripleMacView';
import { StreamView } from './tuned/StreamView';
import { TableView } from './tuned/TableView';
import { ToomView } from './tuned/ToomView';

export const BEARS_COMPONENTS = {
  limbs: LimbsView,
  triplemac: TripleMacView,
  karatsuba: KaratsubaView,
  toom: ToomView,
  table: TableView,
  stream: StreamView,
  compare: CompareView,
};
