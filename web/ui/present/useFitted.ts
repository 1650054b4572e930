import { useLayoutEffect, type RefObject } from 'react';
import { keepFitting, overflows, shrinkToFit } from './fitting';

/** A view that would have to be smaller than this stays at full size, and scrolls. */
const LEAST_SCALE = 0.7;

/**
 * Lowers `--stage-scale`, by which a style sheet scales the box, until its parent has room for all of it.
 * It starts afresh when `shown` changes.
 */
export function useFitted(ref: RefObject<HTMLElement | null>, shown?: string): void {
  useLayoutEffect(() => {
    const box = ref.current;
    const room = box?.parentElement;
    if (!box || !room) return;
    const shrink = (from: number, least: number): number =>
      shrinkToFit(box, '--stage-scale', from, least);
    // In the same room it never grows again, so that it holds still during a run.
    let last = { size: '', scale: 1 };
    return keepFitting(box, room, () => {
      const size = `${room.clientWidth} ${room.clientHeight}`;
      const from = size === last.size ? last.scale : 1;
      const fitted = shrink(from, LEAST_SCALE);
      last = { size, scale: overflows(box) ? shrink(from, from) : fitted };
    });
  }, [ref, shown]);
}
