/** The views of the three tuned designs. They name no family, so only their own images get a tab. */
import { KEM_OPERATIONS } from '../../../run/kem/entry-points';
import type { ViewEntry } from '../../../run/walk/view-entry';

const RECORDED = 'Other images’ figures were recorded by the build, in the same simulator.';

export const TUNED_VIEWS = {
  toom: {
    label: 'Toom-Cook',
    hint: "The tuned MAC's multiplication: nine short products in place of 25, each split again by Karatsuba.",
    runs: ['mac', ...KEM_OPERATIONS],
    follows: ['mac'],
    // Fast only exports the tuned MAC.
    fits: ({ mac }, run = 'mac') =>
      mac === 'tuned' || mac === 'tuned-shared' || (mac === 'noise-table' && run === 'mac'),
    episode: 'MAC',
    grain: 'node',
    opening: { run: 'mac', mark: 'toom-evaluated', index: 2 },
    caveats: [
      'The byte products of the higher levels are worked out from their sizes. Only the leaves’ are counted on the chip.',
      RECORDED,
    ],
  },
  table: {
    label: 'Table',
    hint: "Fast's multiplication: the digits of noise pick ready-made multiples from a table.",
    runs: KEM_OPERATIONS,
    fits: ({ mac }) => mac === 'noise-table',
    episode: 'product',
    grain: 'row',
    opening: { run: 'keygen', mark: 'table-row', index: 917 },
    caveats: [
      'The table works only where one factor is noise, whereas a MAC takes any two numbers.',
      'Secret digits choose addresses, which is safe from timing only on a chip with no cache.',
      RECORDED,
    ],
  },
  stream: {
    label: 'Stream',
    hint: "Tiny's multiplication: ten bytes at a time meet packed noise. It accounts for every byte of RAM.",
    runs: KEM_OPERATIONS,
    fits: ({ mac }) => mac === 'streaming',
    episode: 'product',
    grain: 'row',
    opening: { run: 'encaps', mark: 'stream-columns', index: 148 },
    caveats: [
      'The caller’s buffers, and any interrupt handler’s stack, come on top of this RAM.',
      RECORDED,
    ],
  },
} as const satisfies Record<string, ViewEntry>;
