import { KEM_ENTRY_POINTS, type HostRecipe } from '../../web/core/run/kem/recipe';
import { BEARS_KEM } from '../../web/core/schemes/threebears/recipes';

const LAB = '../wasm-core/noise-lab';

/** The paper's KEM with its parameters as variables. The lab's files include the rest of it. */
export const NOISE_LAB: HostRecipe = {
  sources: [
    ...['cca', 'cpa', 'hash', 'lab', 'rounding', 'sample'].map((name) => `${LAB}/${name}.c`),
    ...['element', 'melas', 'mac/portable'].map((name) => `threebears/${name}.c`),
    'keccak/sponge.c',
    'keccak/portable.c',
  ],
  defines: ['-O3', '-include', `${LAB}/parameters.h`],
  kem: BEARS_KEM,
  entryPoints: [
    ...KEM_ENTRY_POINTS,
    'lab_configure',
    'lab_exchange',
    'melas_encode',
    'melas_correct',
  ],
};
