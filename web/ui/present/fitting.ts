/** Scaling a box down until nothing in it is below the fold. */

const SHRINK_STEP = 0.97;

export function overflows(box: HTMLElement): boolean {
  return box.scrollHeight > box.clientHeight + 1;
}

/** The custom property from which a style sheet scales the box. */
type ScaleName = '--slide-scale' | '--stage-scale';

/** Shrinks from `scale`, to no less than `least`, and gives the scale that it came to. */
export function shrinkToFit(
  box: HTMLElement,
  name: ScaleName,
  scale: number,
  least: number,
): number {
  box.style.setProperty(name, String(scale));
  const smaller = scale * SHRINK_STEP;
  return overflows(box) && smaller >= least ? shrinkToFit(box, name, smaller, least) : scale;
}

/** Calls `fit` now, and when the box's contents or its frame's size change. Gives the way to stop. */
export function keepFitting(box: HTMLElement, frame: HTMLElement, fit: () => void): () => void {
  let pending = 0;
  const schedule = (): void => {
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(() => fit());
  };
  const changes = new MutationObserver(schedule);
  changes.observe(box, { childList: true, subtree: true, characterData: true });
  // At once, so that no frame is drawn at the old scale.
  const sizes = new ResizeObserver(() => fit());
  sizes.observe(frame);
  document.fonts.addEventListener('loadingdone', schedule);
  fit();
  return () => {
    changes.disconnect();
    sizes.disconnect();
    document.fonts.removeEventListener('loadingdone', schedule);
    cancelAnimationFrame(pending);
  };
}
