/** The Keccak view, which fits every image that has the permutation. */
import { KEM_OPERATIONS } from '../../../run/kem/entry-points';
import type { ViewEntry } from '../../../run/walk/view-entry';

export const KECCAK_VIEWS = {
  keccak: {
    label: 'Keccak',
    hint: 'The permutation behind every hash: 24 rounds of five steps stir 1,600 bits.',
    runs: ['keccak', ...KEM_OPERATIONS],
    fits: ({ recorded }) => 'keccak' in recorded,
    panels: ['follow', 'theta', 'rho', 'pi', 'chi', 'iota', 'spread', 'slice'],
    episode: 'permutation',
    grain: 'keccak-step',
  },
} as const satisfies Record<string, ViewEntry>;
