/** Lays a screen out as if in a window of another size, and scales that to fill the real one. */
import type { Size } from './views';

const SHRINK_STEP = 0.97;
/** Past this share of the scale that was wanted, scrolling is the lesser evil. */
const LEAST_SHARE = 0.62;

export function setScale(slide: HTMLElement, scale: number): void {
  slide.style.setProperty('--slide-scale', String(scale));
}

export function scaleFor(frame: Size, room: Size): number {
  return Math.min(frame.width / room.width, frame.height / room.height);
}

/** Shrinks from `scale` until nothing is below the fold, and gives the scale that it came to. */
export function shrinkToFit(slide: HTMLElement, scale: number, wanted: number): number {
  setScale(slide, scale);
  const overflows = slide.scrollHeight > slide.clientHeight + 1;
  const smaller = scale * SHRINK_STEP;
  return overflows && smaller >= wanted * LEAST_SHARE ? shrinkToFit(slide, smaller, wanted) : scale;
}
