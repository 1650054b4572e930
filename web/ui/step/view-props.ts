import type { ViewDetail } from './step-link';

/** A view draws its data and reports what the user did. */
export interface ViewProps<Data> {
  readonly data: Data;
  /** To a cycle on the chip, or to a step of the toy model. */
  readonly onSeek: (position: number) => void;
}

/** For a view with panels to choose from. The choice is kept in the link. */
export interface PanelViewProps<Data> extends ViewProps<Data> {
  readonly detail: ViewDetail;
  readonly onDetailChange: (change: Partial<ViewDetail>) => void;
}

/** The lines of an algorithm that hold breakpoints. */
export interface Breaking {
  readonly breakLines: readonly number[];
  readonly onBreakLinesChange: (lines: readonly number[]) => void;
}

export type AlgorithmViewProps<Data> = PanelViewProps<Data> & Breaking;

export const PROGRESS_WORDS = { pending: 'not started', active: 'running', done: 'done' };
