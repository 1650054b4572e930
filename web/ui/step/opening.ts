/** An image whose own view begins well into a run opens there, and not on an idle first cycle. */
import type { ImageEntry } from '../../core/run/catalogue';
import type { Anchor } from '../../core/run/walk/anchor';
import { entryFits, type StepOperation } from '../../core/run/walk/view-entry';
import type { Grain } from '../../core/run/walk/walk';
import { VIEW_ENTRIES } from '../../core/schemes/view-entries';

interface Opening {
  readonly op: StepOperation;
  readonly view: 'auto';
  readonly grain: Grain | undefined;
  readonly anchor: Anchor;
  readonly position: number;
}

/** It keeps to `wanted` if the view can show that run. Empty for an image with no such view. */
export function openingOf(image: ImageEntry, wanted?: StepOperation): Partial<Opening> {
  const entry = Object.values(VIEW_ENTRIES).findLast(
    ({ opening, fits }) => opening && fits(image, opening.run),
  );
  if (!entry?.opening) return {};
  const { run, mark, index } = entry.opening;
  return {
    op: wanted && entryFits(entry, image, wanted) ? wanted : run,
    view: 'auto',
    grain: entry.grain,
    // No run has 0 cycles, so the anchor decides. The cursor goes to it only if it has to move.
    anchor: { mark, index, cyclesAfter: 0, runCycles: 0 },
    position: 1,
  };
}
