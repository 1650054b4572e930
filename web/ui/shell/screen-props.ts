import type { ExampleEntry, ImageEntry } from '../../core/run/catalogue';

export interface ScreenProps {
  readonly images: readonly ImageEntry[];
  readonly examples: readonly ExampleEntry[];
  /** The values in the link. */
  readonly values: URLSearchParams;
}
