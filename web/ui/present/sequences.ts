/** What the arrow keys go through on the screens that have no steps of their own. */
import { imageNamed, type ImageEntry } from '../../core/run/catalogue';
import { schemeNamed } from '../../core/schemes/schemes';
import { formatLink } from '../links/hash';

type Values = Readonly<Record<string, string | undefined>>;

export interface Beat {
  readonly title: string;
  readonly values: Values;
}

/** The first beat is the screen as it opens, and names every value that the others may set. */
export type Sequence = readonly Beat[];

/** Capsule bits whose flips each spoil one bit of the message. */
export function sureErrors(image: ImageEntry, count: number): string | undefined {
  const flips = schemeNamed(image.scheme).story.suggested?.flips;
  return flips?.find(({ bits }) => bits.length === count)?.bits.join(',');
}

function unset(...names: string[]): Values {
  return Object.fromEntries(names.map((name) => [name, undefined]));
}

function exchange(images: readonly ImageEntry[]): Sequence {
  const tampered = (image: string, errors: number): Values => ({
    image,
    'flip-ct': sureErrors(imageNamed(images, image), errors),
  });
  const untouched = unset('design', 'flip-ct', 'flip-pk', 'sk', 'pk', 'ct');
  return [
    { title: 'An honest exchange', values: { image: 'hs-bbear', ...untouched } },
    { title: 'CCA: one bit flipped', values: tampered('hs-bbear', 1) },
    { title: 'CPA: two errors', values: tampered('hs-bbear-eph', 2) },
    { title: 'CPA: three errors', values: tampered('hs-bbear-eph', 3) },
    { title: 'Built for speed', values: { image: 'fast-bbear' } },
    { title: 'On an Arduino Uno', values: { image: 'tiny-bbear' } },
    { title: 'The standard: ML-KEM', values: { image: 'ml-kem-512' } },
  ];
}

const PROFILE: Sequence = [
  {
    title: 'HS: key generation',
    values: {
      image: 'hs-bbear',
      op: 'keygen',
      flame: 'time',
      ...unset('design', 'example', 'file', 'sum', 'mcu', 'function', 'args', 'zoom', 'cycle'),
    },
  },
  { title: 'HS: calls merged', values: { flame: 'merged' } },
  { title: 'HS: one MAC', values: { op: 'mac' } },
  { title: 'HS: decapsulation', values: { op: 'decaps' } },
  { title: 'Fast: decapsulation', values: { image: 'fast-bbear', op: 'decaps' } },
  { title: 'Uno: decapsulation', values: { image: 'tiny-bbear', op: 'decaps' } },
];

const TRADEOFFS: Sequence = [
  {
    title: 'Cycles against RAM',
    values: { size: 'ram', op: 'exchange', ...unset('vary', 'around', 'chip') },
  },
  { title: 'Cycles against flash', values: { size: 'flash' } },
  { title: "Karatsuba's depth", values: { vary: 'depth' } },
  { title: 'What fits 4 KB', values: { size: 'buffers', chip: 'atmega128' } },
  { title: 'What fits an Uno', values: { size: 'buffers', chip: 'atmega328p' } },
];

const NOISE: Sequence = [
  {
    title: 'Too much noise',
    values: { view: 'runs', flip: '40,200', ...unset('preset', 'd', 'variance', 'fec', 'cca') },
  },
  { title: 'With error correction', values: { fec: '1' } },
  { title: "BabyBear's own noise", values: { preset: 'babybear' } },
  { title: 'Digit by digit', values: { view: 'digits' } },
  { title: 'Melas: two errors', values: { view: 'melas' } },
  { title: 'Melas: three errors', values: { view: 'melas', flip: '40,120,200' } },
];

/** Undefined for a screen that has arrow keys of its own. */
export function sequenceOf(route: string, images: readonly ImageEntry[]): Sequence | undefined {
  if (route === 'exchange') return exchange(images);
  return { profile: PROFILE, tradeoffs: TRADEOFFS, noise: NOISE }[route];
}

/** The beat that a link shows, or −1 if the presenter has gone elsewhere. */
export function beatOf(sequence: Sequence, link: URLSearchParams): number {
  const opening = sequence[0].values;
  return sequence.findIndex(({ values }) =>
    Object.entries({ ...opening, ...values }).every(
      ([name, value]) => (link.get(name) ?? opening[name]) === value,
    ),
  );
}

/** Values that no beat sets, such as the seed and the clock, are kept. */
export function beatLink(
  route: string,
  sequence: Sequence,
  index: number,
  link: URLSearchParams,
): string {
  const values = { ...Object.fromEntries(link), ...sequence[0].values, ...sequence[index].values };
  return formatLink(route, values);
}
