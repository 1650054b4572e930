/** Our images for a Cortex-M4. QEMU counts instructions, so they get no cycles, time or verdict. */
import { sum } from '../../base/numbers';
import { isKemOperation } from '../../run/kem/operations';
import type { CortexM4Entry } from '../../run/manifest';
import { schemeNamed } from '../../schemes/schemes';
import { workloadOperations, type Design, type Workload } from './design';

export const M4_ORIGIN = 'recorded in QEMU';
export const NOT_CYCLES =
  'An instruction takes one or more cycles, and ours often load or store several words at once, so these counts do not compare with any cycles.';
export const M4_METHOD =
  'The Cortex-M4 images have no static data and do not wipe their stack, and their callbacks are not counted.';

export type M4Cost = CortexM4Entry['recorded']['keygen'];

/** One image's plain functions, or its streaming ones. */
export interface M4Row {
  readonly image: CortexM4Entry;
  /** That of the AVR image which does the same. */
  readonly scheme: string;
  readonly label: string;
  readonly costs: CortexM4Entry['recorded'];
}

export function m4Rows(images: readonly CortexM4Entry[]): M4Row[] {
  const row = (image: CortexM4Entry, scheme: string, costs: M4Row['costs']): M4Row => ({
    image,
    scheme,
    label: schemeNamed(scheme).label,
    costs,
  });
  return [
    ...images.map((image) => row(image, image.scheme, image.recorded)),
    ...images.map((image) => row(image, `${image.scheme}-stream`, image.streaming)),
  ];
}

/** A row goes with our own AVR images of its scheme, so whatever selects those selects it. */
export function m4RowsBeside(
  designs: readonly Design[],
  images: readonly CortexM4Entry[] = [],
): M4Row[] {
  return m4Rows(images).filter(({ scheme }) =>
    designs.some(({ image, yours }) => !yours && image.scheme === scheme),
  );
}

/** Undefined for a kernel. A whole exchange has all the instructions and the deepest stack. */
export function m4CostOf({ costs }: M4Row, workload: Workload): M4Cost | undefined {
  const ops = workloadOperations(workload);
  if (!ops.every(isKemOperation)) return undefined;
  return {
    instructions: sum(ops.map((op) => costs[op].instructions)),
    stackBytes: Math.max(...ops.map((op) => costs[op].stackBytes)),
  };
}
