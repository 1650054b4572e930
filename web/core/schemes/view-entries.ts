/** Every view of Step through. A family adds its entries here, and its painters in `scene.ts`. */
import { KEM_OPERATIONS, OPERATIONS } from '../run/kem/entry-points';
import type { ImageEntry } from '../run/manifest';
import { entryFits, type ViewEntry } from '../run/walk/view-entry';
import { KECCAK_VIEWS } from './keccak/views/entries';
import { ML_KEM_VIEWS } from './ml-kem/views/entries';
import { schemeNamed } from './schemes';
import { BEARS_VIEWS } from './threebears/views/entries';
import { TUNED_VIEWS } from './threebears/views/tuned-entries';

const ENTRIES = {
  phases: {
    label: 'Phases',
    hint: 'Each kind of work in this run: when it happens, and what it costs.',
    runs: OPERATIONS,
    fits: () => true,
  },
  protocol: {
    label: 'Protocol',
    hint: 'The matrix, the noise, the sponge and the message bits in a whole operation.',
    runs: KEM_OPERATIONS,
    fits: ({ scheme }: ImageEntry) => ['threebears', 'ml-kem'].includes(schemeNamed(scheme).family),
    panels: ['flip'] as const,
  },
  ...BEARS_VIEWS,
  ...TUNED_VIEWS,
  ...ML_KEM_VIEWS,
  ...KECCAK_VIEWS,
};

export type ViewName = keyof typeof ENTRIES;
export type ViewChoice = ViewName | 'auto';
export type PanelName = Extract<(typeof ENTRIES)[ViewName], { panels: unknown }>['panels'][number];

export const VIEW_ENTRIES: Readonly<Record<ViewName, ViewEntry>> = ENTRIES;
export const VIEW_NAMES = Object.keys(ENTRIES) as readonly ViewName[];
export const PANELS = VIEW_NAMES.flatMap((view) => VIEW_ENTRIES[view].panels ?? []) as PanelName[];

/** The view whose toy model stands for the image's multiplication, if there is one. */
export function toyViewOf(image: ImageEntry): ViewName | undefined {
  return VIEW_NAMES.find(
    (view) => VIEW_ENTRIES[view].toy && entryFits(VIEW_ENTRIES[view], image, 'toy'),
  );
}
