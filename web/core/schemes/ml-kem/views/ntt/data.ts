import type { Wiring } from '../../model/ntt';
import type { Advance, ViewData } from '../../../../run/walk/walk';
import type { Transform } from './transforms';

export interface LayerData {
  readonly distance: number;
  readonly progress: Advance;
  /** Measured over the whole layer, wherever the cursor is. */
  readonly cycles: number;
  /** When each butterfly has stored its results. */
  readonly butterflyEnds: readonly number[];
  /** What it has stored in SRAM so far, by coefficient. */
  readonly output: readonly (number | undefined)[];
  /** Whether all of that equals the model's modulo q. */
  readonly agrees: boolean;
}

/** Numbers are as the chip holds them: signed, and not always reduced. */
export interface ButterflyData extends Wiring {
  /** Both count from 0. */
  readonly layer: number;
  readonly index: number;
  readonly a: number;
  readonly b: number;
  /** The new a and b, once they are stored. */
  readonly results: readonly number[] | undefined;
  /** Whether its places, ζ, inputs and any results are the model's. */
  readonly agrees: boolean;
}

export interface NttData extends ViewData {
  readonly transforms: readonly Transform[];
  /** Which of them is shown. */
  readonly current: number;
  readonly input: readonly number[];
  /** The 256 coefficients in SRAM at the cursor. */
  readonly live: readonly number[];
  readonly layers: readonly LayerData[];
  /** The latest to have started, or else the first. */
  readonly butterfly: ButterflyData;
}
