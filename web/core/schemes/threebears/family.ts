import { BABYBEAR, BABYBEAR_NO_FEC, BEARS_SCHEMES } from './descriptor';
import { PAPER_CITATION, paperRowOf } from './paper';
import type { ImageEntry } from '../../run/manifest';
import type { Family, Group } from '../../run/kem/family';
import { BEARS_REPORTED } from './reported';

function groupOf(image: ImageEntry): Group {
  if (paperRowOf(image)) return { label: "Our code for the paper's designs", order: -3 };
  if (image.mac === 'noise-table') return { label: 'ThreeBears, fast', order: -2 };
  if (image.mac === 'streaming') return { label: 'ThreeBears, low RAM', order: -1 };
  return { label: 'ThreeBears, for comparison', order: 1 };
}

export const BEARS_FAMILY: Family = {
  label: 'ThreeBears',
  schemes: [...BEARS_SCHEMES, BABYBEAR_NO_FEC],
  groupOf,
  // BabyBear has too many images to label them all.
  isLandmark: (image) => image.scheme !== BABYBEAR.name || paperRowOf(image) !== undefined,
  choiceLabels: {
    'mac me': 'ME',
    'mac hs': 'HS',
    'mac c-full': 'C, full radix',
    'mac c-reduced': 'C, reduced radix',
    'mac product-scanning': 'product scanning',
    'mac karatsuba': 'Karatsuba',
    'mac noise-table': 'noise table',
    'noise resampled': 'sampled again',
  },
  reported: BEARS_REPORTED,
  citation: `The ThreeBears paper: ${PAPER_CITATION}`,
};
