/** ThreeBears' views, and the images that each fits. */
import { KEM_OPERATIONS } from '../../../run/kem/entry-points';
import { hasPaperMac } from '../paper';
import type { ImageEntry } from '../../../run/manifest';
import type { StepOperation, ViewEntry } from '../../../run/walk/view-entry';

const WITH_MACS: readonly StepOperation[] = ['mac', 'toy', ...KEM_OPERATIONS];

/** The paper's schedules multiply through `bears_mac`. Others may only export it. */
function callsMac({ noise }: ImageEntry): boolean {
  return noise === 'stored' || noise === 'resampled';
}

export const BEARS_VIEWS = {
  limbs: {
    label: 'Limbs',
    hint: 'How a 3120-bit number is laid out in bytes.',
    family: 'threebears',
    runs: WITH_MACS,
    fits: (image, run = 'mac') => 'mac' in image.recorded && (run === 'mac' || callsMac(image)),
    panels: ['words', 'digits', 'limbs'],
    episode: 'MAC',
  },
  triplemac: {
    label: 'tripleMAC',
    hint: "ME's multiplication: one column at a time, in three accumulators.",
    family: 'threebears',
    runs: WITH_MACS,
    follows: ['mac', 'toy'],
    fits: ({ mac }) => mac === 'me',
    panels: ['equation', 'sums', 'fourth', 'bytes', 'star'],
    episode: 'MAC',
    toy: { misprint: 'Line 37 as misprinted' },
  },
  karatsuba: {
    label: 'Karatsuba',
    hint: "HS's multiplication: three half-size products in place of four, three times over.",
    family: 'threebears',
    runs: WITH_MACS,
    follows: ['mac', 'toy'],
    fits: ({ mac }) => mac === 'hs',
    panels: ['step', 'speed', 'memory'],
    episode: 'MAC',
    toy: {},
  },
  compare: {
    label: 'Side by side',
    hint: 'ME and HS on the same operands and one clock.',
    family: 'threebears',
    runs: ['mac'],
    fits: hasPaperMac,
    pair: ['me-bbear', 'hs-bbear'],
  },
} as const satisfies Record<string, ViewEntry>;
