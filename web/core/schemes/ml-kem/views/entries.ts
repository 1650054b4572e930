/** ML-KEM's views, and the images that each fits. */
import { KEM_OPERATIONS } from '../../../run/kem/entry-points';
import type { ViewEntry } from '../../../run/walk/view-entry';

export const ML_KEM_VIEWS = {
  ntt: {
    label: 'NTT',
    hint: "ML-KEM's multiplication: seven layers of butterflies turn a polynomial into 128 pairs.",
    family: 'ml-kem',
    runs: KEM_OPERATIONS,
    fits: ({ scheme }) => /^ml-kem-\d+$/.test(scheme),
    panels: ['layers', 'numbers'],
    episode: 'NTT',
    grain: 'layer',
  },
} as const satisfies Record<string, ViewEntry>;
