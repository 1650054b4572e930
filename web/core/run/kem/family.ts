/** What a family says about its schemes and their images. See docs/developing/adding-a-scheme.md. */
import type { OperationName } from './entry-points';
import type { Scheme } from './scheme';
import type { ImageEntry } from '../manifest';

export type FigureOf = Readonly<Partial<Record<OperationName, number>>>;

/** Figures that others report. They are shown beside ours, never as measured and never on a front. */
export interface Reported {
  readonly label: string;
  /** The nearest of our schemes, with which it is shown. */
  readonly scheme?: string;
  readonly platform: 'AVR' | 'Cortex-M4';
  readonly source: string;
  readonly cycles: FigureOf;
  readonly ramBytes: FigureOf;
  readonly flashBytes?: number;
  /** Why we think that it cannot be reproduced. */
  readonly doubt?: string;
}

export function kemFigures(keygen: number, encaps: number, decaps: number): FigureOf {
  return { keygen, encaps, decaps };
}

/** The ThreeBears paper's Table 4 gives the RAM of many schemes on a Cortex-M4. */
export function fromTable4(
  label: string,
  by: string,
  ramBytes: FigureOf,
  scheme?: string,
): Reported {
  const source = `${by}, in the ThreeBears paper’s Table 4`;
  return { label, scheme, platform: 'Cortex-M4', source, cycles: {}, ramBytes };
}

/** A heading in the pickers. Those of a lower `order` come first, and the usual one is 0. */
export interface Group {
  readonly label: string;
  readonly order: number;
}

export interface Family {
  /** What pickers call it. */
  readonly label: string;
  readonly schemes: readonly Scheme[];
  /** Without it, all the family's images go under its label. */
  readonly groupOf?: (image: ImageEntry) => Group;
  /** Whether a crowded chart should label an image before others. Without it, every one is. */
  readonly isLandmark?: (image: ImageEntry) => boolean;
  /** Readable names for the values of a manifest's field, by field and value, as in "mac me". */
  readonly choiceLabels?: Readonly<Record<string, string>>;
  readonly reported?: readonly Reported[];
  /** The full citation of a paper that `reported` draws on. */
  readonly citation?: string;
}
