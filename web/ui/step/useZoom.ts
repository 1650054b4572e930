import { useState } from 'react';
import { clamp } from '../../core/numbers';

/** About ten instructions. */
const NARROWEST = 16;

export interface Zoom {
  /** The stretch of the timeline that is shown. */
  readonly from: number;
  readonly to: number;
  /** A factor above 1 zooms in. `around` stays where it is on the screen. */
  readonly by: (factor: number, around?: number) => void;
}

/** A window on the timeline that pages along when the cursor leaves it. */
export function useZoom(end: number, position: number): Zoom {
  const [window, setWindow] = useState({ from: 0, width: Infinity, position, end });
  const width = Math.min(window.width, end);
  const fitted = (from: number, span: number): number => clamp(from, 0, end - span);
  const from = fitted(window.from, width);

  if (end !== window.end) {
    // Another run is first seen whole.
    setWindow({ from: 0, width: Infinity, position, end });
  } else if (position !== window.position) {
    const outside = position < from || position > from + width;
    setWindow({ ...window, from: outside ? fitted(position - width / 4, width) : from, position });
  }

  const by = (factor: number, around = position): void => {
    const narrower = Math.min(end, Math.max(NARROWEST, width / factor));
    const fraction = around < from || around > from + width ? 0.5 : (around - from) / width;
    setWindow({
      from: fitted(around - fraction * narrower, narrower),
      width: narrower < end ? narrower : Infinity,
      position,
      end,
    });
  };
  return { from, to: from + width, by };
}
