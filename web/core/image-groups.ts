/** How pickers arrange the images. */
import type { ImageEntry } from './catalogue';
import { familyOfImage } from './kem/schemes';
import type { Group } from './run/kem/family';

export interface ImageGroup {
  readonly label: string;
  readonly images: readonly ImageEntry[];
}

function groupOf(image: ImageEntry): Group {
  const family = familyOfImage(image);
  return family.groupOf?.(image) ?? { label: family.label, order: 0 };
}

export function groupImages(images: readonly ImageEntry[]): ImageGroup[] {
  const groups = images.map(groupOf).sort((a, b) => a.order - b.order);
  return [...new Set(groups.map(({ label }) => label))].map((label) => ({
    label,
    images: images.filter((image) => groupOf(image).label === label),
  }));
}
