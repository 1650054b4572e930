/** What a link to the noise lab holds. */
import { InputError } from '../../core/base/errors';
import { DIGITS } from '../../core/schemes/threebears/model/field';
import { WORD_BITS } from '../../core/schemes/threebears/model/melas';
import { NIBBLE_BITS } from '../../core/schemes/threebears/model/threebears';
import { MAX_PLAYGROUND_FLIPS } from '../../core/analysis/noise/melas-playground';
import {
  DIMENSION,
  EXCHANGES,
  parseVariance,
  ROUNDING_BITS,
  type LabParameters,
} from '../../core/analysis/noise/parameters';
import { PRESETS } from '../../core/analysis/noise/presets';
import { parseChoice, parseNumber } from '../../core/base/parse';
import { inAscii } from '../../core/base/typed-number';
import { choice, CLOCK, WRITTEN_SEED, ZERO_OR_ONE } from '../links/common-fields';
import { alwaysWritten, field, group, screenLink, type Field } from '../links/fields';

const NOISE_VIEWS = ['runs', 'digits', 'sets', 'melas'] as const;
const SCALES = ['log', 'linear'] as const;

export interface NoiseState {
  readonly view: (typeof NOISE_VIEWS)[number];
  readonly parameters: LabParameters;
  readonly exchanges: number;
  readonly seed: string;
  readonly scale: (typeof SCALES)[number];
  /** The digit that the second view explains. */
  readonly digit: number;
  /** The bits flipped in the Melas playground. */
  readonly flips: readonly number[];
  readonly clockMHz: number;
}

/** BabyBear with enough noise for a few seconds' exchanges to show failures. */
export const EXAMPLE: LabParameters = {
  dimension: 2,
  variance128: 208,
  fec: false,
  cca: false,
  roundingBits: NIBBLE_BITS,
};

export const DIGIT = { min: 0, max: DIGITS - 1 } as const;

const parseExchanges = (text: string): number => parseNumber(text, EXCHANGES.min, EXCHANGES.max);
const parseDimension = (text: string): number => parseNumber(text, DIMENSION.min, DIMENSION.max);
const parseDigit = (text: string): number => parseNumber(text, DIGIT.min, DIGIT.max);

export function parseWordFlips(text: string): number[] {
  const parts = inAscii(text)
    .split(/[ ,;]+/)
    .filter(Boolean);
  const flips = [...new Set(parts.map((part) => parseNumber(part, 0, WORD_BITS - 1)))];
  if (flips.length <= MAX_PLAYGROUND_FLIPS) return flips;
  throw new InputError(`At most ${MAX_PLAYGROUND_FLIPS} bits can be flipped.`);
}

const PRESET_IDS = PRESETS.map(({ id }) => id);

const PRESET = field({
  name: 'preset',
  default: EXAMPLE,
  parse: (id) => PRESETS[PRESET_IDS.indexOf(parseChoice(id, PRESET_IDS))].parameters,
});

/** A value that the link does not have is the preset's. */
const CHANGES_TO_PRESET = group<LabParameters, LabParameters>({
  dimension: alwaysWritten({
    name: 'd',
    defaultIn: (preset) => preset.dimension,
    parse: parseDimension,
  }),
  variance128: alwaysWritten({
    name: 'variance',
    defaultIn: (preset) => preset.variance128,
    parse: parseVariance,
    format: (variance128) => String(variance128 / 128),
  }),
  fec: alwaysWritten({ name: 'fec', defaultIn: (preset) => preset.fec, ...ZERO_OR_ONE }),
  cca: alwaysWritten({ name: 'cca', defaultIn: (preset) => preset.cca, ...ZERO_OR_ONE }),
  roundingBits: field({
    name: 'rounding',
    default: NIBBLE_BITS,
    parse: (text) => parseNumber(text, ROUNDING_BITS.min, ROUNDING_BITS.max),
  }),
});

/** A preset is a short way to type a link. It is never written, since all four of its values are. */
const PARAMETERS: Field<LabParameters> = {
  read: (link) => CHANGES_TO_PRESET.read(link, PRESET.read(link, undefined)),
  write: CHANGES_TO_PRESET.write,
};

export const noiseLink = screenLink<NoiseState>('noise', {
  view: choice('view', NOISE_VIEWS, 'runs'),
  parameters: PARAMETERS,
  exchanges: field({ name: 'exchanges', default: 5000, parse: parseExchanges }),
  seed: WRITTEN_SEED,
  scale: choice('scale', SCALES, 'log'),
  digit: field({ name: 'digit', default: 190, parse: parseDigit }),
  flips: field<readonly number[]>({ name: 'flip', default: [40, 200], parse: parseWordFlips }),
  clockMHz: CLOCK,
});
