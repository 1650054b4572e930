/** What a link to the noise lab holds. */
import { InputError } from '../errors';
import { DEFAULT_SEED, requireSeed } from '../kem/seed';
import { DIGITS } from '../model/field';
import { WORD_BITS } from '../model/melas';
import { MAX_PLAYGROUND_FLIPS } from '../noise/melas-playground';
import { DIMENSION, EXCHANGES, parseVariance, type LabParameters } from '../noise/parameters';
import { PRESETS } from '../noise/presets';
import { clockValue, readClock } from './experiment';
import { formatLink, LinkReader, parseChoice, parseNumber } from './link';

const NOISE_VIEWS = ['runs', 'digits', 'sets', 'melas'] as const;
export const SCALES = ['log', 'linear'] as const;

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
export const EXAMPLE: LabParameters = { dimension: 2, variance128: 208, fec: false, cca: false };

const DEFAULTS = {
  view: 'runs',
  exchanges: 5000,
  scale: 'log',
  digit: 190,
  flips: [40, 200],
} as const;

export const parseExchanges = (text: string): number =>
  parseNumber(text, EXCHANGES.min, EXCHANGES.max);
export const parseDimension = (text: string): number =>
  parseNumber(text, DIMENSION.min, DIMENSION.max);
export const parseDigit = (text: string): number => parseNumber(text, 0, DIGITS - 1);

export function parseWordFlips(text: string): number[] {
  const parts = text.split(/[\s,]+/).filter(Boolean);
  const flips = [...new Set(parts.map((part) => parseNumber(part, 0, WORD_BITS - 1)))];
  if (flips.length <= MAX_PLAYGROUND_FLIPS) return flips;
  throw new InputError(`At most ${MAX_PLAYGROUND_FLIPS} bits can be flipped.`);
}

export function readNoiseLink(values: URLSearchParams): { state: NoiseState; problems: string[] } {
  const link = new LinkReader(values);
  const ids = PRESETS.map(({ id }) => id);
  const base = link.read(
    'preset',
    EXAMPLE,
    (id) => PRESETS[ids.indexOf(parseChoice(id, ids))].parameters,
  );
  const flag = (name: 'fec' | 'cca'): boolean =>
    link.read(name, base[name], (text) => parseChoice(text, ['0', '1']) === '1');
  const state: NoiseState = {
    view: link.read('view', DEFAULTS.view, (text) => parseChoice(text, NOISE_VIEWS)),
    parameters: {
      dimension: link.read('d', base.dimension, parseDimension),
      variance128: link.read('variance', base.variance128, parseVariance),
      fec: flag('fec'),
      cca: flag('cca'),
    },
    exchanges: link.read('exchanges', DEFAULTS.exchanges, parseExchanges),
    seed: link.read('seed', DEFAULT_SEED, requireSeed),
    scale: link.read('scale', DEFAULTS.scale, (text) => parseChoice(text, SCALES)),
    digit: link.read('digit', DEFAULTS.digit, parseDigit),
    flips: link.read<readonly number[]>('flip', DEFAULTS.flips, parseWordFlips),
    clockMHz: readClock(link),
  };
  return { state, problems: link.problems };
}

export function noiseLink(state: NoiseState): string {
  const { dimension, variance128, fec, cca } = state.parameters;
  const changed = (name: keyof typeof DEFAULTS): string | undefined =>
    String(state[name]) === String(DEFAULTS[name]) ? undefined : String(state[name]);
  return formatLink('noise', {
    view: changed('view'),
    d: String(dimension),
    variance: String(variance128 / 128),
    fec: String(+fec),
    cca: String(+cca),
    exchanges: changed('exchanges'),
    seed: state.seed,
    scale: changed('scale'),
    digit: changed('digit'),
    flip: changed('flips'),
    clock: clockValue(state.clockMHz),
  });
}
