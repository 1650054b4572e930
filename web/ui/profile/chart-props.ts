import type { ReactNode } from 'react';
import type { Profile, Timeline } from '../../core/analysis/profile/types';
import type { CycleRange } from '../parts/time-window';
import type { Scale } from './cycle-scale';

/** The axis that the time charts share, and what the user can do with it. */
export interface TimeAxis {
  readonly scale: Scale;
  readonly end: number;
  readonly cursor: number | undefined;
  readonly clockMHz: number;
  /** Undefined shows the whole run. */
  readonly onZoom: (range: CycleRange | undefined) => void;
  readonly onOpen: (cycle: number) => void;
}

export interface ChartProps {
  readonly profile: Profile;
  /** The finest that covers the axis. */
  readonly timeline: Timeline;
  readonly axis: TimeAxis;
  readonly height: number;
}

/** What a drawing depends on. The cursor is not among it, so moving that draws nothing again. */
export type Sheet = Omit<ChartProps, 'axis'> & Pick<TimeAxis, 'scale'>;

export interface Drawing {
  readonly shapes: ReactNode;
  /** What it says of a point in it. Without `y`, of the moment as a whole. */
  readonly describe: (cycle: number, y?: number) => string | undefined;
  /** If it is taller than its room. */
  readonly fullHeight?: number;
}

/** The room in which one chart reads well when it is embedded. */
export const CHART_ROOM = { width: 760, height: 220 };
