import type { Extent, ViewData } from '../../../run/walk/walk';
import type { Lanes, Stage, Step } from '../model';
import type { HeldByte } from '../readings';

/** Read whole from SRAM, pieced together from slices in registers, or never seen on the chip. */
export type Source = 'memory' | 'slices' | 'model';

export interface ShownState {
  readonly title: string;
  readonly lanes: Lanes;
  readonly source: Source;
}

export interface Spent {
  readonly cycles: number;
  /** Those of them that went on loads and stores, the stack's and flash's among them. */
  readonly memoryCycles: number;
}

/** What a round spent on one kind of work. */
export interface Cost extends Spent {
  readonly on: Step | 'moves' | 'other';
  /** The steps that are done in the same instructions, and have no cycles of their own. */
  readonly includes: readonly Step[];
  readonly running: boolean;
}

/** A slice as a probe found it. */
export interface SliceData {
  readonly index: number;
  readonly cycle: number;
  /** What had last been done to it. */
  readonly after: 'load' | Step;
  /** By their lanes after π. */
  readonly bytes: readonly HeldByte[];
  /** When each slice of this round is first seen. */
  readonly starts: readonly number[];
}

export interface KeccakData extends ViewData {
  readonly permutation: Extent & { readonly index: number; readonly count: number };
  readonly input: Lanes;
  /** The cursor's round from 0, or else the nearest. */
  readonly round: number;
  /** Empty if the kernel does not mark its rounds. */
  readonly roundEnds: readonly number[];
  /** Where the cursor has come to in that round, by the last step that it has reached whole. */
  readonly stage: Stage;
  readonly states: Readonly<Record<Stage, ShownState>>;
  /** The states that tell what is happening at the cursor, and the steps between them if single. */
  readonly shown: readonly ShownState[];
  readonly steps: readonly Step[];
  /** The round's. Both are undefined, or empty, where they cannot be measured. */
  readonly total: Spent | undefined;
  readonly costs: readonly Cost[];
  /** Only for an interleaving kernel: the cursor's slice, or else the nearest. */
  readonly slice: SliceData | undefined;
  readonly inSlice: boolean;
  /** What an interleaving kernel spends on converting the lanes, in and out. */
  readonly conversionCycles: number;
  /** The first reading of this round that is not the model's, or else the output if it is not. */
  readonly difference: string | undefined;
  /** What cannot be read from this kernel. */
  readonly unknown: string | undefined;
}
