/** The views of Step through, and which runs each can show. See docs/adding-a-scheme.md. */
import type { ImageEntry } from '../catalogue';
import { isWholeOperation, type RecordedRun, type Recording } from '../history/recording';
import { KEM_OPERATIONS, type OperationName } from '../kem/operations';

/** A run on the chip, or the toy model of the image's MAC. */
export type Run = OperationName | 'toy';

export interface ViewEntry {
  readonly label: string;
  readonly hint: string;
  /** The family whose images get a tab for it. Without one, any image that it fits does. */
  readonly family?: string;
  /** The runs that it can show. The first opens when the view is chosen during any other. */
  readonly runs: readonly Run[];
  /** Without a run: whether any of the image's can be shown. */
  readonly fits: (image: ImageEntry, run?: Run) => boolean;
}

const WITH_MACS: readonly Run[] = ['mac', 'toy', ...KEM_OPERATIONS];

export function hasPaperMac({ mac }: ImageEntry): boolean {
  return mac === 'me' || mac === 'hs';
}

/** The paper's schedules multiply through `bears_mac`. Others may only export it. */
function callsMac({ noise }: ImageEntry): boolean {
  return noise === 'stored' || noise === 'resampled';
}

/** Protocol reads the arguments, buffers and sponge of the paper's code. */
function hasPaperKem(image: ImageEntry): boolean {
  const { scheme, keccak } = image;
  return (
    ['babybear', 'babybear-ephem'].includes(scheme) &&
    hasPaperMac(image) &&
    keccak === 'avr' &&
    callsMac(image)
  );
}

const ENTRIES = {
  protocol: {
    label: 'Protocol',
    hint: 'The matrix, the noise, the sponge and the decoder in a whole operation.',
    family: 'threebears',
    runs: KEM_OPERATIONS,
    fits: hasPaperKem,
  },
  phases: {
    label: 'Phases',
    hint: 'Each kind of work in this run: when it happens, and what it costs.',
    runs: [...KEM_OPERATIONS, 'mac', 'keccak', 'x25519'],
    fits: () => true,
  },
  limbs: {
    label: 'Limbs',
    hint: 'How a 3120-bit number is laid out in bytes.',
    family: 'threebears',
    runs: WITH_MACS,
    fits: (image, run = 'mac') => 'mac' in image.recorded && (run === 'mac' || callsMac(image)),
  },
  triplemac: {
    label: 'tripleMAC',
    hint: "ME's multiplication: one column at a time, in three accumulators.",
    family: 'threebears',
    runs: WITH_MACS,
    fits: ({ mac }) => mac === 'me',
  },
  karatsuba: {
    label: 'Karatsuba',
    hint: "HS's multiplication: three half-size products in place of four, three times over.",
    family: 'threebears',
    runs: WITH_MACS,
    fits: ({ mac }) => mac === 'hs',
  },
  ntt: {
    label: 'NTT',
    hint: "ML-KEM's multiplication: seven layers of butterflies turn a polynomial into 128 pairs.",
    family: 'ml-kem',
    runs: KEM_OPERATIONS,
    fits: ({ scheme }) => scheme === 'ml-kem-512',
  },
  compare: {
    label: 'Side by side',
    hint: 'ME and HS on the same operands and one clock.',
    family: 'threebears',
    runs: ['mac'],
    fits: hasPaperMac,
  },
} satisfies Record<string, ViewEntry>;

export type ViewChoice = ViewName | 'auto';
export type ViewName = keyof typeof ENTRIES;
export const VIEW_ENTRIES: Readonly<Record<ViewName, ViewEntry>> = ENTRIES;
export const VIEW_NAMES = Object.keys(ENTRIES) as readonly ViewName[];

/** A program that is no image is taken to be built as the paper's are. */
export function viewFits(view: ViewName, image: ImageEntry | undefined, run: Run): boolean {
  const { runs, fits } = VIEW_ENTRIES[view];
  return runs.includes(run) && (!image || fits(image, run));
}

/** Only the view of the kernel that ran can read its probes. */
export function canShow(view: ViewName, run: Recording): run is RecordedRun {
  if (!isWholeOperation(run)) return false;
  const { firmware, result, macs, events } = run;
  if (!viewFits(view, firmware.image, result.op)) return false;
  if (view === 'triplemac') return events.named('column').length > 0;
  if (view === 'karatsuba') return events.named('node').length > 0;
  if (view === 'ntt') return events.named('ntt-done').length > 0;
  return view !== 'limbs' || macs.length > 0;
}
