/** The Trade-offs screen's whole state. */
import { chipNamed } from '../avr/chips';
import { imageNamed, type ImageEntry } from '../catalogue';
import { InputError } from '../errors';
import {
  CHOICES,
  filterImages,
  parseValues,
  RIVALS,
  seriesVarying,
  type Choice,
  type Filter,
} from '../tradeoffs/choices';
import { SIZES, SORT_KEYS, type Order, type Size } from '../tradeoffs/comparison';
import {
  DEFAULT_CONDITIONS,
  QUANTITIES,
  QUANTITY_KEYS,
  type Conditions,
  type Quantity,
} from '../tradeoffs/conditions';
import { WORKLOADS, type Workload } from '../tradeoffs/design';
import { formatLink, LinkReader, parseChoice, parseNumber } from './link';

const ANY = 'any';

export const SCALES = ['log', 'linear'] as const;
export type Scale = (typeof SCALES)[number];

export interface TradeoffsState {
  readonly filter: Filter;
  /** Takes the filter's place: the images that differ from `around` in this choice alone. */
  readonly vary: Choice | undefined;
  readonly around: ImageEntry | undefined;
  readonly workload: Workload;
  readonly size: Size;
  readonly scale: Scale;
  readonly showReported: boolean;
  readonly conditions: Conditions;
  /** The others are compared with the first. */
  readonly pinned: readonly ImageEntry[];
  readonly order: Order;
}

const DEFAULT_TRADEOFFS: TradeoffsState = {
  // Every scheme at once makes too many fronts for a first look.
  filter: { scheme: RIVALS },
  vary: undefined,
  around: undefined,
  workload: 'exchange',
  size: 'ram',
  scale: 'log',
  showReported: true,
  conditions: DEFAULT_CONDITIONS,
  pinned: [],
  order: { key: 'cycles', descending: false },
};

export function parseQuantity(text: string, quantity: Quantity): number {
  const { min, max, whole } = QUANTITIES[quantity];
  return parseNumber(text, min, max, whole);
}

function readConditions(link: LinkReader): Conditions {
  const quantities = QUANTITY_KEYS.map((key): [Quantity, number | undefined] => [
    key,
    link.read(QUANTITIES[key].name, DEFAULT_CONDITIONS[key], (text) => parseQuantity(text, key)),
  ]);
  const chip = link.read('chip', undefined, chipNamed);
  return { ...DEFAULT_CONDITIONS, ...Object.fromEntries(quantities), chip };
}

/** A value that no image has together with those before it is left out, so something is shown. */
function readFilter(link: LinkReader, images: readonly ImageEntry[]): Filter {
  return CHOICES.reduce<Filter>(
    (filter, choice) =>
      link.read(choice, filter, (text) => {
        const values = text === ANY ? undefined : parseValues(text, images, choice);
        const narrower = { ...filter, [choice]: values };
        if (filterImages(images, narrower).length > 0) return narrower;
        throw new InputError('No image is built with it and the other choices.');
      }),
    DEFAULT_TRADEOFFS.filter,
  );
}

export function readTradeoffsLink(
  values: URLSearchParams,
  images: readonly ImageEntry[],
): { state: TradeoffsState; problems: readonly string[] } {
  const link = new LinkReader(values);
  const fallback = DEFAULT_TRADEOFFS;
  const image = (id: string): ImageEntry => imageNamed(images, id);
  const state: TradeoffsState = {
    filter: readFilter(link, images),
    vary: link.read('vary', undefined, (text) => {
      const choice = parseChoice(text, CHOICES);
      if (seriesVarying(images, choice).length > 0) return choice;
      throw new InputError('No two images differ in that choice alone.');
    }),
    around: link.read('around', undefined, image),
    workload: link.read('op', fallback.workload, (text) => parseChoice(text, WORKLOADS)),
    size: link.read('size', fallback.size, (text) => parseChoice(text, SIZES)),
    scale: link.read('scale', fallback.scale, (text) => parseChoice(text, SCALES)),
    showReported: link.read('reported', true, (text) => parseChoice(text, ['0', '1']) === '1'),
    conditions: readConditions(link),
    pinned: link.read('pin', [], (text) => [...new Set(text.split(','))].map(image)),
    order: link.read('sort', fallback.order, (text) => ({
      key: parseChoice(text.replace(/^-/, ''), SORT_KEYS),
      descending: text.startsWith('-'),
    })),
  };
  return { state, problems: link.problems };
}

function valuesIn(state: TradeoffsState): Record<string, string | undefined> {
  const { filter, conditions, order } = state;
  return {
    ...Object.fromEntries(CHOICES.map((choice) => [choice, filter[choice]?.join(',') ?? ANY])),
    vary: state.vary,
    around: state.around?.id,
    op: state.workload,
    size: state.size,
    scale: state.scale,
    reported: state.showReported ? '1' : '0',
    chip: conditions.chip?.name,
    ...Object.fromEntries(
      QUANTITY_KEYS.map((key) => [QUANTITIES[key].name, conditions[key]?.toString()]),
    ),
    pin: state.pinned.map(({ id }) => id).join(',') || undefined,
    sort: `${order.descending ? '-' : ''}${order.key}`,
  };
}

/** Leaves out what is as the default has it. */
export function tradeoffsLink(state: TradeoffsState): string {
  const defaults = valuesIn(DEFAULT_TRADEOFFS);
  const changed = Object.entries(valuesIn(state)).filter(([key, value]) => value !== defaults[key]);
  return formatLink('tradeoffs', Object.fromEntries(changed));
}

/** The images that the choices select. */
export function chosenImages(
  { filter, vary, around }: TradeoffsState,
  images: readonly ImageEntry[],
): ImageEntry[] {
  if (!vary) return filterImages(images, filter);
  const series = seriesVarying(images, vary);
  return series.find((members) => around && members.includes(around)) ?? series[0];
}
