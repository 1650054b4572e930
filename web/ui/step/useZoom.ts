import { useState } from 'react';
import { showing, within, zoomed, type CycleRange } from '../parts/time-window';

export interface Zoom extends CycleRange {
  /** A factor above 1 zooms in. `around` stays where it is on the screen. */
  readonly by: (factor: number, around?: number) => void;
}

/** A window on the timeline that follows the cursor when that leaves it. */
export function useZoom(end: number, position: number): Zoom {
  const [last, setLast] = useState<{ range?: CycleRange; position: number; end: number }>({
    position,
    end,
  });
  const range = within(last.range, end);
  // Another run is first seen whole.
  if (end !== last.end) setLast({ position, end });
  else if (position !== last.position) setLast({ range: showing(range, position), position, end });

  const by = (factor: number, around = position): void =>
    setLast({ range: zoomed(range, factor, around), position, end });
  return { ...range, by };
}
