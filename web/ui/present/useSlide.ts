import { useLayoutEffect, type RefObject } from 'react';
import type { Place } from '../shell/usePlace';
import { scaleFor, setScale, shrinkToFit } from './scaling';
import { partsOf, type Size, type View } from './views';
import { watchLayout } from './watch';

const ROOMS: Readonly<Partial<Record<string, Size>>> = {
  exchange: { width: 940, height: 440 },
  step: { width: 1104, height: 520 },
  lessons: { width: 1280, height: 620 },
};
const USUAL_ROOM: Size = { width: 1024, height: 440 };
/** A phone shows the tour in its own layout, and scrolls. */
const PHONE_WIDTH = 720;
const SETTLE_MS = 150;

/** Marks the parts of an embedded view, for slide.css to hide all else. */
function isolate(slide: HTMLElement, view: View | undefined): void {
  const parts = view ? partsOf(view, view.notes, view.controls) : [];
  for (const marked of slide.querySelectorAll('[data-alone]')) {
    if (!parts.includes(marked)) marked.removeAttribute('data-alone');
  }
  for (const part of parts) part.toggleAttribute('data-alone', true);
}

/** Makes `main` a slide that fills the window, with the whole screen or one embedded view on it. */
export function useSlide(main: RefObject<HTMLElement | null>, place: Place): void {
  const { embedded, screen, hash } = place;
  const mode = embedded ? 'data-embedded' : 'data-presenting';
  useLayoutEffect(() => {
    const slide = main.current;
    document.documentElement.setAttribute(mode, '');
    return () => {
      document.documentElement.removeAttribute(mode);
      if (!slide) return;
      setScale(slide, 1);
      isolate(slide, undefined);
      // Plotly follows only the window.
      window.dispatchEvent(new Event('resize'));
    };
  }, [main, mode]);

  // Within one link the scale changes only upon an overflow, so that it holds still during a run.
  useLayoutEffect(() => {
    const slide = main.current;
    const frame = slide?.parentElement;
    if (!slide || !frame) return;
    const room = embedded?.room ?? ROOMS[screen.route] ?? USUAL_ROOM;
    let last = { setting: '', scale: 1 };
    let settling: number | undefined;
    const fit = (afresh = false): void => {
      isolate(slide, embedded);
      const size = { width: frame.clientWidth, height: frame.clientHeight };
      if (!embedded && size.width < PHONE_WIDTH) return setScale(slide, 1);
      const wanted = scaleFor(size, room);
      const setting = JSON.stringify([size, slide.querySelectorAll('[data-alone]').length]);
      const scale = shrinkToFit(
        slide,
        setting === last.setting && !afresh ? last.scale : wanted,
        wanted,
      );
      if (scale !== last.scale) window.dispatchEvent(new Event('resize'));
      // A view may be too tall only until it has learnt its width.
      if (!afresh && scale < wanted && (scale !== last.scale || setting !== last.setting)) {
        clearTimeout(settling);
        settling = window.setTimeout(() => fit(true), SETTLE_MS);
      }
      last = { setting, scale };
    };
    fit();
    const stop = watchLayout(frame, fit);
    return () => {
      stop();
      clearTimeout(settling);
    };
  }, [main, embedded, screen, hash]);
}
