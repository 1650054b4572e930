import type { Toolchain } from '../../../run/catalogue';
import type { CortexM4Entry } from '../../../run/manifest';
import type { Conditions } from '../conditions';
import { toolchainOf, type Design, type Workload } from '../design';

/** All that an export is made from. */
export interface Sweep {
  /** Of the images that do not name their own. */
  readonly toolchain: Toolchain;
  readonly designs: readonly Design[];
  /** What the tables for reading show. JSON and CSV have every operation. */
  readonly workload: Workload;
  readonly conditions: Conditions;
  /** An export has those that go with its designs. */
  readonly cortexM4?: readonly CortexM4Entry[];
}

/** The compiler, and the flags, where all rows have the same. */
export function sharedToolchain({ designs, toolchain }: Sweep): Partial<Toolchain> {
  const shared = (part: keyof Toolchain): string | undefined => {
    const values = new Set(designs.map(({ image }) => toolchainOf(image, toolchain)[part]));
    return values.size === 1 ? [...values][0] : undefined;
  };
  return { compiler: shared('compiler'), flags: shared('flags') };
}
