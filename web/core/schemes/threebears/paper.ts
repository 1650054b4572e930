/** Figures that the AVR paper reports. They are shown beside measured ones, never as measured. */
import type { ImageEntry } from '../../run/manifest';

export const PAPER_CITATION =
  'Cheng, Großschädl, Rønne and Ryan, “Lightweight Post-Quantum Key Encapsulation for 8-bit AVR Microcontrollers”';

export const PAPER_OPERATIONS = ['mac', 'keygen', 'encaps', 'decaps'] as const;
export type PaperOperation = (typeof PAPER_OPERATIONS)[number];

export type ByOperation = Readonly<Record<PaperOperation, number>>;

/** One image's row of Table 1 (cycles) and of Table 2 (the rest). */
export interface PaperFigures {
  readonly cycles: ByOperation;
  readonly ramBytes: ByOperation;
  readonly codeBytes: ByOperation;
  readonly flashBytes: number;
}

export interface PaperImage {
  readonly id: string;
  readonly label: string;
  readonly scheme: string;
  readonly version: 'ME' | 'HS';
  readonly security: 'CCA' | 'CPA';
  readonly reported: PaperFigures;
}

/**
 * We hash the capsule for implicit rejection, which the paper's CCA figures leave no room for:
 * nine permutations at the paper's 146,000 cycles each. That is an inference from its Table 1.
 */
export const REJECTION_HASH_CYCLES = 1_314_000;

function row(mac: number, keygen: number, encaps: number, decaps: number): ByOperation {
  return { mac, keygen, encaps, decaps };
}

export const PAPER_IMAGES: readonly PaperImage[] = [
  {
    id: 'me-bbear',
    label: 'ME-BBear',
    version: 'ME',
    security: 'CCA',
    scheme: 'babybear',
    reported: {
      cycles: row(1_033_728, 8_746_418, 12_289_744, 18_578_335),
      ramBytes: row(82, 1715, 1735, 2368),
      codeBytes: row(2760, 6432, 7554, 10_110),
      flashBytes: 12_264,
    },
  },
  {
    id: 'me-bbear-eph',
    label: 'ME-BBear-Eph',
    version: 'ME',
    security: 'CPA',
    scheme: 'babybear-ephem',
    reported: {
      cycles: row(1_033_728, 8_746_418, 12_435_165, 3_444_154),
      ramBytes: row(82, 1715, 1735, 1731),
      codeBytes: row(2760, 6432, 7640, 8270),
      flashBytes: 10_998,
    },
  },
  {
    id: 'hs-bbear',
    label: 'HS-BBear',
    version: 'HS',
    security: 'CCA',
    scheme: 'babybear',
    reported: {
      cycles: row(604_703, 6_123_527, 7_901_873, 12_476_447),
      ramBytes: row(934, 2733, 2752, 4559),
      codeBytes: row(3332, 7000, 8140, 10_684),
      flashBytes: 11_568,
    },
  },
  {
    id: 'hs-bbear-eph',
    label: 'HS-BBear-Eph',
    version: 'HS',
    security: 'CPA',
    scheme: 'babybear-ephem',
    reported: {
      cycles: row(604_703, 6_123_527, 8_047_835, 2_586_202),
      ramBytes: row(934, 2733, 2752, 2356),
      codeBytes: row(3332, 7000, 8226, 8846),
      flashBytes: 10_296,
    },
  },
];

/** The paper's row for an image, if it is one of the paper's four. */
export function paperRowOf({ id }: ImageEntry): PaperImage | undefined {
  return PAPER_IMAGES.find((paper) => paper.id === id);
}

/** Whether the paper reports on an image's scheme. */
export function paperCovers({ scheme }: ImageEntry): boolean {
  return PAPER_IMAGES.some((paper) => paper.scheme === scheme);
}

export function hasPaperMac({ mac }: ImageEntry): boolean {
  return mac === 'me' || mac === 'hs';
}
