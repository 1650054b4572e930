import { useLayoutEffect, type RefObject } from 'react';
import type { Size } from '../shell/place';

/** A phone shows the tour in its own layout, and scrolls. */
const PHONE_WIDTH = 720;
const SETTLE_MS = 150;
const SHRINK_STEP = 0.97;
/** Past this share of the scale that was wanted, scrolling is the lesser evil. */
const LEAST_SHARE = 0.62;

/** Shrinks from `scale` until nothing is below the fold, and gives the scale that it came to. */
function shrinkToFit(slide: HTMLElement, scale: number, least: number): number {
  slide.style.setProperty('--slide-scale', String(scale));
  const overflows = slide.scrollHeight > slide.clientHeight + 1;
  const smaller = scale * SHRINK_STEP;
  return overflows && smaller >= least ? shrinkToFit(slide, smaller, least) : scale;
}

/**
 * Lays `main` out in about the room given, if any, and scales that to fill its frame. Within one `link`
 * the scale changes only upon an overflow, so that it holds still during a run.
 */
export function useSlide(
  main: RefObject<HTMLElement | null>,
  room: Size | undefined,
  link: string,
  embedded: boolean,
): void {
  const { width, height } = room ?? {};
  useLayoutEffect(() => {
    const slide = main.current;
    const frame = slide?.parentElement;
    if (!slide || !frame || !width || !height) return;
    let last = { wanted: 0, scale: 1 };
    let settling: number | undefined;
    const fit = (afresh = false): void => {
      const { clientWidth, clientHeight } = frame;
      if (!embedded && clientWidth < PHONE_WIDTH) return void shrinkToFit(slide, 1, 1);
      const wanted = Math.min(clientWidth / width, clientHeight / height);
      const holds = wanted === last.wanted && !afresh;
      const scale = shrinkToFit(slide, holds ? last.scale : wanted, wanted * LEAST_SHARE);
      // A view may be too tall only until it has learnt its width.
      if (!afresh && scale < wanted && !(holds && scale === last.scale)) {
        clearTimeout(settling);
        settling = window.setTimeout(() => fit(true), SETTLE_MS);
      }
      last = { wanted, scale };
    };
    let pending = 0;
    const schedule = (): void => {
      cancelAnimationFrame(pending);
      pending = requestAnimationFrame(() => fit());
    };
    const changes = new MutationObserver(schedule);
    changes.observe(slide, { childList: true, subtree: true, characterData: true });
    const sizes = new ResizeObserver(schedule);
    sizes.observe(frame);
    fit();
    return () => {
      changes.disconnect();
      sizes.disconnect();
      cancelAnimationFrame(pending);
      clearTimeout(settling);
    };
  }, [main, width, height, link, embedded]);
}
