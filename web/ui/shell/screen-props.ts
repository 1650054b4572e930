import type { ExampleEntry, ImageEntry } from '../../core/run/catalogue';
import type { CortexM4Entry } from '../../core/run/manifest';

export interface ScreenProps {
  readonly images: readonly ImageEntry[];
  readonly examples: readonly ExampleEntry[];
  readonly cortexM4?: readonly CortexM4Entry[];
  /** The values in the link. */
  readonly values: URLSearchParams;
}
