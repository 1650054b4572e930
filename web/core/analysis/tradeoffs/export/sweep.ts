import type { ImageEntry, Toolchain } from '../../../run/catalogue';
import type { Conditions } from '../conditions';
import type { Design, Workload } from '../design';

/** All that an export is made from. */
export interface Sweep {
  readonly toolchain: Toolchain;
  readonly designs: readonly Design[];
  /** What the tables for reading show. JSON and CSV have every operation. */
  readonly workload: Workload;
  readonly conditions: Conditions;
}

/** What an image was compiled with, beyond the toolchain's flags. */
export function ownFlags({ mcu, defines }: ImageEntry): string {
  return `-mmcu=${mcu} ${defines ?? ''}`.trim();
}
