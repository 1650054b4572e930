import type { ImageEntry } from '../../core/catalogue';

export interface ScreenProps {
  readonly images: readonly ImageEntry[];
  /** The values in the link. */
  readonly values: URLSearchParams;
}
