/** Round 2's six parameter sets and the 2017 draft's twelve. */
import { BEARS_SCHEMES } from '../../schemes/threebears/descriptor';
import { NIBBLE_BITS } from '../../schemes/threebears/model/threebears';
import type { LabParameters } from './parameters';

/** A row of the draft's Table 8. All but the class are logarithms to base 2. */
export interface Reported {
  readonly failure: number;
  readonly lattice: number;
  /** The cost of a chosen-ciphertext attack, for the CCA sets. */
  readonly cca?: number;
  readonly nistClass: string;
}

export interface Preset {
  readonly id: string;
  readonly label: string;
  readonly parameters: LabParameters;
  /** Only the draft's sets have this. */
  readonly reported?: Reported;
}

export const DRAFT_GROUP = '2017 draft, run as parameters of the round-2 scheme';
export const ROUND_2_GROUP = 'Round 2';

type Row = [variance: number, failure: number, lattice: number, nistClass: string, cca?: number];

/** The draft's Tables 2 and 8: name, dimension, CPA and CCA. A plus means the Melas code. */
const DRAFT_TABLE: readonly [string, number, Row, Row][] = [
  ['BabyBear', 2, [5 / 8, -54, 141, 'II'], [3 / 8, -133, 130, 'II', 120]],
  ['BabyBear+', 2, [1, -58, 152, 'II'], [5 / 8, -148, 141, 'II', 122]],
  ['MamaBear', 3, [1 / 2, -57, 218, 'IV'], [9 / 32, -153, 201, 'IV', 138]],
  ['MamaBear+', 3, [7 / 8, -51, 237, 'V'], [1 / 2, -147, 218, 'IV', 137]],
  ['PapaBear', 4, [7 / 16, -56, 297, 'V'], [1 / 4, -148, 275, 'V', 134]],
  ['PapaBear+', 4, [3 / 4, -52, 320, 'V'], [7 / 16, -144, 297, 'V', 135]],
];

export const DRAFT_PRESETS: readonly Preset[] = DRAFT_TABLE.flatMap(([name, dimension, ...rows]) =>
  rows.map(([variance, failure, lattice, nistClass, cca]) => {
    const security = cca === undefined ? 'CPA' : 'CCA';
    return {
      id: `draft-${name.replace('+', '-plus')}-${security}`.toLowerCase(),
      label: `Draft ${name} ${security}`,
      parameters: {
        dimension,
        variance128: 128 * variance,
        fec: name.endsWith('+'),
        cca: cca !== undefined,
        roundingBits: NIBBLE_BITS,
      },
      reported: { failure, lattice, cca, nistClass },
    };
  }),
);

export const ROUND_2_PRESETS: readonly Preset[] = BEARS_SCHEMES.map(
  ({ name, label, parameters }) => ({
    id: name,
    label,
    parameters: { ...parameters, fec: true, roundingBits: NIBBLE_BITS },
  }),
);

export const PRESETS: readonly Preset[] = [...ROUND_2_PRESETS, ...DRAFT_PRESETS];

export function sameParameters(a: LabParameters, b: LabParameters): boolean {
  return (['dimension', 'variance128', 'fec', 'cca', 'roundingBits'] as const).every(
    (key) => a[key] === b[key],
  );
}

/** There may be two: round 2 kept the draft's CPA sets with error correction. */
export function presetsWith(parameters: LabParameters): Preset[] {
  return PRESETS.filter((preset) => sameParameters(preset.parameters, parameters));
}
