/** One exchange, fully determined: what a link holds, and all that a run depends on. */
import { CLOCK_MHZ } from '../avr/chips';
import { parseHex, toHex } from '../bytes';
import { imageNamed, type ImageEntry } from '../catalogue';
import { InputError } from '../errors';
import { MAX_FLIPS, type ExchangeInputs } from '../kem/exchange';
import type { Message } from '../kem/scheme';
import { schemeNamed } from '../kem/schemes';
import { DEFAULT_SEED, exchangeFromSeed, requireSeed } from '../kem/seed';
import { parseNumber } from '../parse';
import { type LinkReader } from './link';

export const DEFAULT_IMAGE = 'hs-bbear';
export { MAX_FLIPS, type Message };

export type Pasteable = Message | 'sk';

export const PASTEABLE_LABELS: Readonly<Record<Pasteable, string>> = {
  sk: 'private key',
  pk: 'public key',
  ct: 'capsule',
};

export interface Experiment {
  readonly image: ImageEntry;
  readonly seed: string;
  /** Used in place of what the seed gives. */
  readonly pasted: Readonly<Partial<Record<Pasteable, Uint8Array>>>;
  /** The bits inverted on the wire. */
  readonly flips: Readonly<Record<Message, readonly number[]>>;
}

function parseFlips(text: string, messageBytes: number): number[] {
  const parts = text.split(',').filter(Boolean);
  if (parts.length > MAX_FLIPS)
    throw new InputError(`At most ${MAX_FLIPS} bits of a message can be flipped.`);
  return [...new Set(parts.map((part) => parseNumber(part, 0, 8 * messageBytes - 1)))];
}

export function readExperiment(
  link: LinkReader,
  images: readonly ImageEntry[],
  defaultImage = DEFAULT_IMAGE,
): Experiment {
  const image = link.read('image', imageNamed(images, defaultImage), (id) =>
    imageNamed(images, id),
  );
  const { bytes } = schemeNamed(image.scheme);
  const pasted = (name: Pasteable): Uint8Array | undefined =>
    link.read<Uint8Array | undefined>(name, undefined, (text) =>
      parseHex(text, `The ${PASTEABLE_LABELS[name]}`, bytes[name]),
    );
  const flips = (name: Message): number[] =>
    link.read(`flip-${name}`, [], (text) => parseFlips(text, bytes[name]));
  return {
    image,
    seed: link.read('seed', DEFAULT_SEED, requireSeed),
    pasted: { sk: pasted('sk'), pk: pasted('pk'), ct: pasted('ct') },
    flips: { pk: flips('pk'), ct: flips('ct') },
  };
}

export function experimentValues({
  image,
  seed,
  pasted,
  flips,
}: Experiment): Record<string, string | undefined> {
  return {
    image: image.id,
    seed,
    'flip-pk': flips.pk.join(',') || undefined,
    'flip-ct': flips.ct.join(',') || undefined,
    sk: pasted.sk && toHex(pasted.sk),
    pk: pasted.pk && toHex(pasted.pk),
    ct: pasted.ct && toHex(pasted.ct),
  };
}

/** Pasted bytes and flips carry over only to a scheme whose messages have the same layout. */
export function experimentOn(experiment: Experiment, image: ImageEntry): Experiment {
  const [from, to] = [experiment.image, image].map(({ scheme }) => schemeNamed(scheme));
  const sameSizes = (['sk', 'pk', 'ct'] as const).every(
    (name) => from.bytes[name] === to.bytes[name],
  );
  const { seed, pasted, flips } = experiment;
  return from.family === to.family && sameSizes
    ? { image, seed, pasted, flips }
    : { image, seed, pasted: {}, flips: { pk: [], ct: [] } };
}

export function readClock(link: LinkReader): number {
  return link.read<number>('clock', CLOCK_MHZ.default, (text) =>
    parseNumber(text, CLOCK_MHZ.min, CLOCK_MHZ.max, false),
  );
}

export function clockValue(clockMHz: number): string | undefined {
  return clockMHz === CLOCK_MHZ.default ? undefined : String(clockMHz);
}

export function exchangeInputs({ image, seed, pasted, flips }: Experiment): ExchangeInputs {
  return {
    ...exchangeFromSeed(schemeNamed(image.scheme), seed, pasted),
    pk: { replacement: pasted.pk, flips: flips.pk },
    ct: { replacement: pasted.ct, flips: flips.ct },
  };
}
