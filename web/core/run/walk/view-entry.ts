/** What the page needs to know of a view, in order to offer it. Its `Painter` stays in the worker. */
import type { OperationName } from '../kem/entry-points';
import type { ImageEntry } from '../manifest';
import type { Anchor } from './anchor';
import type { Grain } from './walk';

/** A run on the chip, or the toy model of the image's multiplication. */
export type StepOperation = OperationName | 'toy';

export interface ViewEntry {
  readonly label: string;
  readonly hint: string;
  /** The family whose images get a tab for it. Without one, any image that it fits does. */
  readonly family?: string;
  /** The runs that it can show. The first opens when the view is chosen during any other. */
  readonly runs: readonly StepOperation[];
  /** Those that it explains from start to end, which then need no tab for Phases. */
  readonly follows?: readonly StepOperation[];
  /** Answers before the image is loaded. Without a run: whether any of the image's can be shown. */
  readonly fits: (image: ImageEntry, run?: StepOperation) => boolean;
  /** What a link may choose inside it. */
  readonly panels?: readonly string[];
  /** What to call one of its painter's episodes, such as "MAC". */
  readonly episode?: string;
  /** Taken when the view is chosen, if a step by phase would pass over a whole episode. */
  readonly grain?: Grain;
  /** What someone who sees only a picture of it must be told, beside what image it shows. */
  readonly caveats?: readonly string[];
  /** Where an image that it fits opens: a passing of a probe. Of several views, the last decides. */
  readonly opening?: Pick<Anchor, 'mark' | 'index'> & { readonly run: StepOperation };
  /** Present if it has a toy model, which may also be worked with a paper's misprint. */
  readonly toy?: { readonly misprint?: string };
  /** The two images that it runs side by side. The clock, the steps and the drawer are the first's. */
  readonly pair?: readonly [string, string];
}

/** For a program that is no image, only its painter can tell. */
export function entryFits(
  { runs, fits }: ViewEntry,
  image: ImageEntry | undefined,
  run: StepOperation,
): boolean {
  return runs.includes(run) && (!image || fits(image, run));
}
