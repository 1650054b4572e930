/** How pickers arrange the images. */
import type { ImageEntry } from './catalogue';
import { PAPER_IMAGES } from './kem/paper';
import { schemeNamed } from './kem/schemes';

export const VERSIONS = ['me', 'hs', 'fast', 'tiny'] as const;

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

export interface ImageGroup {
  readonly label: string;
  readonly images: readonly ImageEntry[];
}

const FIRST_GROUPS = ["The paper's four", 'ThreeBears, fast', 'ThreeBears, low RAM'];
const LAST_GROUP = 'ThreeBears, for comparison';

function groupOf(image: ImageEntry): string {
  const [paper, fast, tiny] = FIRST_GROUPS;
  const { family, familyLabel } = schemeNamed(image.scheme);
  if (family !== 'threebears') return familyLabel;
  if (PAPER_IMAGES.some(({ id }) => id === image.id)) return paper;
  if (image.id.startsWith('fast-')) return fast;
  return image.id.startsWith('tiny-') ? tiny : LAST_GROUP;
}

export function groupImages(images: readonly ImageEntry[]): ImageGroup[] {
  const others = images.map(groupOf).filter((label) => label !== LAST_GROUP);
  return [...new Set([...FIRST_GROUPS, ...others, LAST_GROUP])]
    .map((label) => ({ label, images: images.filter((image) => groupOf(image) === label) }))
    .filter((group) => group.images.length > 0);
}
