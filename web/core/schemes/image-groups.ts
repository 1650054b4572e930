/** How pickers arrange the images. */
import { groupBy } from '../base/collections';
import type { ImageEntry } from '../run/catalogue';
import { familyOfImage } from './schemes';
import type { Group } from '../run/kem/family';

export interface ImageGroup {
  readonly label: string;
  readonly images: readonly ImageEntry[];
}

function groupOf(image: ImageEntry): Group {
  const family = familyOfImage(image);
  return family.groupOf?.(image) ?? { label: family.label, order: 0 };
}

export function groupImages(images: readonly ImageEntry[]): ImageGroup[] {
  const sorted = images.toSorted((a, b) => groupOf(a).order - groupOf(b).order);
  const groups = groupBy(sorted, (image) => groupOf(image).label);
  return [...groups].map(([label, images]) => ({ label, images }));
}
