import type { ImageEntry } from '../../core/run/catalogue';
import type { Flips } from '../../core/run/kem/seed';
import type { StepState, ViewDetail } from './step-link';

/** A view draws its data and reports what the user did. */
export interface ViewProps<Data> {
  readonly data: Data;
  /** To a cycle on the chip, or to a step of the toy model. */
  readonly onSeek: (position: number) => void;
}

/** For a view with panels to choose from. The choice is kept in the link. */
export interface PanelViewProps<Data> extends ViewProps<Data> {
  readonly detail: ViewDetail;
  /** A view may choose itself, before it seeks to where Auto would show another. */
  readonly onDetailChange: (change: Partial<ViewDetail & Pick<StepState, 'view'>>) => void;
}

/** The lines of an algorithm that hold breakpoints. */
export interface Breaking {
  readonly breakLines: readonly number[];
  readonly onBreakLinesChange: (lines: readonly number[]) => void;
}

/** The bits that are flipped on the wire. A change records the run again, and the cursor stays. */
export interface Flipping {
  readonly flips?: Flips;
  /** Absent where the reader cannot flip any, as in a lesson or in a dropped file. */
  readonly onFlipsChange?: (flips: Flips) => void;
}

export interface AlgorithmViewProps<Data> extends PanelViewProps<Data>, Breaking, Flipping {
  /** For comparing with other images' recorded figures. A lesson may leave them out. */
  readonly images?: readonly ImageEntry[];
}

export const PROGRESS_WORDS = { pending: 'not started', active: 'running', done: 'done' };
