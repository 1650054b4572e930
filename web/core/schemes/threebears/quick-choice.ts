/** The quick way among ThreeBears' main images. */
import type { ImageEntry } from '../../run/manifest';

const VERSIONS = ['me', 'hs', 'fast', 'tiny'] as const;

/** The parts of an id such as `fast-mbear-eph`, which the quick switches change one at a time. */
export interface QuickChoice {
  readonly version: (typeof VERSIONS)[number];
  readonly bear: string;
  readonly security: 'CCA' | 'CPA';
}

const USUAL: QuickChoice = { version: 'hs', bear: 'bbear', security: 'CCA' };

export function quickChoiceOf({ id }: ImageEntry): QuickChoice | undefined {
  const [, prefix, bear, ephemeral] = /^(\w+)-(\wbear)(-eph)?$/.exec(id) ?? [];
  const version = VERSIONS.find((candidate) => candidate === prefix);
  return version && { version, bear, security: ephemeral ? 'CPA' : 'CCA' };
}

/** The image that differs from `image` only by `change`, or else the BabyBear that does. */
export function quickImage(
  images: readonly ImageEntry[],
  image: ImageEntry,
  change: Partial<QuickChoice>,
): ImageEntry | undefined {
  const { version, bear, security } = { ...(quickChoiceOf(image) ?? USUAL), ...change };
  const named = (name: string): ImageEntry | undefined =>
    images.find(({ id }) => id === `${version}-${name}${security === 'CPA' ? '-eph' : ''}`);
  return named(bear) ?? named(USUAL.bear);
}
