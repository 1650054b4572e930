/** What the tuned designs are compared with: other shipped images, as the build recorded them. */
import { isDesign, type ImageEntry } from '../../../../core/run/catalogue';
import type { OperationName } from '../../../../core/run/kem/entry-points';
import type { GlossaryKey } from '../../../parts/glossary';
import { Term } from '../../../parts/Hint';
import type { FigureRow } from './Figures';

const RIVALS = {
  me: { name: 'ME', term: 'me' },
  hs: { name: 'HS', term: 'hs' },
  tuned: { name: 'Tuned MAC', term: 'mac' },
  'noise-table': { name: 'Fast', term: 'fast' },
} as const satisfies Record<string, { name: string; term: GlossaryKey }>;

/** The cycles and RAM of `op` in the first image that has each of these multipliers. */
export function rivalRows(
  images: readonly ImageEntry[],
  macs: readonly (keyof typeof RIVALS)[],
  op: OperationName,
): FigureRow[] {
  return macs.flatMap((mac) => {
    const image = images.find((candidate) => candidate.mac === mac && !isDesign(candidate));
    const recorded = image?.recorded[op];
    if (!image || !recorded) return [];
    const { name, term } = RIVALS[mac];
    return {
      name: (
        <Term of={term} here={`These are the recorded figures of ${image.label}.`}>
          {name}
        </Term>
      ),
      values: [recorded.cycles, recorded.stackBytes + image.staticRamBytes],
    };
  });
}
