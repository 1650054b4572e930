import { useLayoutEffect, type RefObject } from 'react';
import type { Size } from '../shell/place';
import { keepFitting, shrinkToFit } from './fitting';

/** A phone shows the tour in its own layout, and scrolls. */
const PHONE_WIDTH = 720;
const SETTLE_MS = 150;
/** Past this share of the scale that was wanted, scrolling is the lesser evil. */
const LEAST_SHARE = 0.62;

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
    const shrink = (from: number, least: number): number =>
      shrinkToFit(slide, '--slide-scale', from, least);
    let last = { wanted: 0, scale: 1 };
    let settling: number | undefined;
    const fit = (afresh = false): void => {
      const { clientWidth, clientHeight } = frame;
      if (!embedded && clientWidth < PHONE_WIDTH) return void shrink(1, 1);
      const wanted = Math.min(clientWidth / width, clientHeight / height);
      const holds = wanted === last.wanted && !afresh;
      const scale = shrink(holds ? last.scale : wanted, wanted * LEAST_SHARE);
      // A view may be too tall only until it has learnt its width.
      if (!afresh && scale < wanted && !(holds && scale === last.scale)) {
        clearTimeout(settling);
        settling = window.setTimeout(() => fit(true), SETTLE_MS);
      }
      last = { wanted, scale };
    };
    const stop = keepFitting(slide, frame, fit);
    return () => {
      stop();
      clearTimeout(settling);
    };
  }, [main, width, height, link, embedded]);
}
