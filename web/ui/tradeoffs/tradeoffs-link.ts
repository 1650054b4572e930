/** The Trade-offs screen's whole state. */
import {
  CHOICES,
  filterImages,
  parseValues,
  RIVALS,
  seriesVarying,
  type Choice,
  type Filter,
} from '../../core/analysis/tradeoffs/choices';
import { SIZES, SORT_KEYS, type Order, type Size } from '../../core/analysis/tradeoffs/comparison';
import {
  DEFAULT_CONDITIONS,
  QUANTITIES,
  QUANTITY_KEYS,
  type Conditions,
  type Quantity,
} from '../../core/analysis/tradeoffs/conditions';
import { WORKLOADS, type Workload } from '../../core/analysis/tradeoffs/design';
import { recordOf } from '../../core/base/collections';
import { InputError } from '../../core/base/errors';
import { parseChoice, parseNumber } from '../../core/base/parse';
import { chipNamed } from '../../core/program/chips';
import { imageNamed, type ImageEntry } from '../../core/run/catalogue';
import { choice, flag } from '../links/common-fields';
import { field, group, optional, screenLink, type Field, type Table } from '../links/fields';
import { list, type Images } from '../links/subject-fields';
import { MAX_DESIGNS } from './last-link';

const ANY = 'any';

const SCALES = ['log', 'linear'] as const;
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
  /** The link text of each of the user's designs, and the ids of those that are pinned. */
  readonly designs: readonly string[];
  readonly pinnedDesigns: readonly string[];
}

function parseQuantity(text: string, quantity: Quantity): number {
  const { min, max, whole } = QUANTITIES[quantity];
  return parseNumber(text, min, max, whole);
}

/** A value that no image has together with those above it is left out, so something is shown. */
function filterField(name: Choice, above: Filter): Field<Filter[Choice], Images> {
  return field<Filter[Choice], Images>({
    name,
    // Every scheme at once makes too many fronts for a first look.
    default: name === 'scheme' ? RIVALS : undefined,
    parse(text, images) {
      const values = text === ANY ? undefined : parseValues(text, images, name);
      if (filterImages(images, { ...above, [name]: values }).length > 0) return values;
      throw new InputError('No image is built with it and the other choices.');
    },
    format: (values) => values?.join(',') ?? ANY,
  });
}

const FILTER = recordOf(CHOICES, (name) => (above: Filter) => filterField(name, above)) as Table<
  Filter,
  Images
>;

const QUANTITY_FIELDS = recordOf(QUANTITY_KEYS, (key) =>
  field({
    name: QUANTITIES[key].name,
    default: DEFAULT_CONDITIONS[key],
    parse: (text) => parseQuantity(text, key),
  }),
) as Table<Pick<Conditions, Quantity>, unknown>;

function parseVaried(text: string, images: Images): Choice {
  const varied = parseChoice(text, CHOICES);
  if (seriesVarying(images, varied).length > 0) return varied;
  throw new InputError('No two images differ in that choice alone.');
}

export const tradeoffsLink = screenLink<TradeoffsState, Images>('tradeoffs', {
  filter: group(FILTER),
  vary: optional({ name: 'vary', parse: parseVaried }),
  around: optional({
    name: 'around',
    parse: (id, images) => imageNamed(images, id),
    format: ({ id }) => id,
  }),
  workload: choice('op', WORKLOADS, 'exchange'),
  size: choice('size', SIZES, 'ram'),
  scale: choice('scale', SCALES, 'log'),
  showReported: flag('reported', true),
  conditions: group<Conditions>({
    chip: optional({ name: 'chip', parse: chipNamed, format: ({ name }) => name }),
    ...QUANTITY_FIELDS,
  }),
  pinned: field<Images, Images>({
    name: 'pin',
    default: [],
    parse: (text, images) => [...new Set(text.split(','))].map((id) => imageNamed(images, id)),
    format: (pinned) => pinned.map(({ id }) => id).join(','),
  }),
  order: field<Order>({
    name: 'sort',
    default: { key: 'cycles', descending: false },
    parse: (text) => ({
      key: parseChoice(text.replace(/^-/, ''), SORT_KEYS),
      descending: text.startsWith('-'),
    }),
    format: ({ key, descending }) => (descending ? `-${key}` : key),
  }),
  designs: list('designs', MAX_DESIGNS, String),
  pinnedDesigns: list('pin-design', MAX_DESIGNS, String),
});

/** The images that the choices select. The rivals include any of the same scheme as one of `yours`. */
export function chosenImages(
  { filter, vary, around }: TradeoffsState,
  images: readonly ImageEntry[],
  yours: readonly ImageEntry[] = [],
): ImageEntry[] {
  const rivals = [...RIVALS, ...yours.map(({ scheme }) => scheme)];
  const scheme = filter.scheme?.join() === RIVALS.join() ? rivals : filter.scheme;
  if (!vary) return filterImages(images, { ...filter, scheme });
  const series = seriesVarying(images, vary);
  return series.find((members) => around && members.includes(around)) ?? series[0];
}
