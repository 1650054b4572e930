import type { ImageEntry } from '../../core/run/catalogue';
import { formatCount } from '../../core/base/format';
import { OPERATION_LABELS } from '../../core/run/kem/operations';
import {
  PAPER_IMAGES,
  PAPER_OPERATIONS,
  REJECTION_HASH_CYCLES,
  type PaperImage,
} from '../../core/schemes/threebears/paper';
import type { GlossaryKey } from '../parts/glossary';
import type { Measurements } from './usePaperMeasurements';

export const REJECTION_HASH_NOTE =
  'Our CCA decapsulation also hashes the capsule, to derive the decoy secret of a rejection. ' +
  "The paper's figures seem to leave no room for that: by its method it would cost about " +
  `${formatCount(REJECTION_HASH_CYCLES)} cycles more. This is inferred from its Table 1, not from its code.`;

/** For a picture of an exchange, where the paper's figure for a CCA decapsulation is starred. */
export function rejectionFootnotes(image: ImageEntry): string[] {
  const starred = PAPER_IMAGES.some(({ id, security }) => id === image.id && security === 'CCA');
  return starred ? [`* ${REJECTION_HASH_NOTE}`] : [];
}

export const METRICS = {
  cycles: { label: 'Cycles', unit: 'cycles', table: 1, term: 'cycles' },
  ramBytes: { label: 'RAM', unit: 'bytes', table: 2, term: 'ram' },
  codeBytes: { label: 'Code size', unit: 'bytes', table: 2, term: 'code' },
} as const;

export type Metric = keyof typeof METRICS;

export interface Comparison {
  readonly column: string;
  readonly term: GlossaryKey;
  readonly reported: number;
  readonly measured: number | undefined;
  /** Whether ours includes the hash for implicit rejection, which the paper's seems not to. */
  readonly hashesCapsule: boolean;
}

/** One image's row of one table. */
export function compare(
  image: PaperImage,
  metric: Metric,
  measurements: Measurements,
): Comparison[] {
  const ours = measurements[image.id];
  const row = PAPER_OPERATIONS.map((op): Comparison => ({
    column: OPERATION_LABELS[op],
    term: op,
    reported: image.reported[metric][op],
    measured: ours?.costs[op]?.[metric],
    hashesCapsule: metric === 'cycles' && op === 'decaps' && image.security === 'CCA',
  }));
  if (metric !== 'codeBytes') return row;
  const total = { column: 'Total flash', term: 'flash', hashesCapsule: false } as const;
  return [...row, { ...total, reported: image.reported.flashBytes, measured: ours?.flashBytes }];
}
