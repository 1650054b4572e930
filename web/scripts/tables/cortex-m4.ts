/** Tables of what QEMU recorded of the images for a Cortex-M4. */
import { m4Rows } from '../../core/analysis/tradeoffs/cortex-m4';
import { formatCount } from '../../core/base/format';
import { markdownTable } from '../../core/base/table';
import { readCortexM4 } from '../../core/run/catalogue';
import { KEM_OPERATIONS, OPERATION_LABELS } from '../../core/run/kem/operations';
import { assetsIn } from '../../node/files';

const KERNEL_LABELS = { ntt: 'NTT', inverseNtt: 'Inverse NTT', keccak: 'Keccak-f[1600]' };

export async function cortexM4Tables(): Promise<Record<string, string>> {
  const images = await readCortexM4(assetsIn('public'));
  const schemes = markdownTable(
    ['Instructions', ...KEM_OPERATIONS.map((op) => OPERATION_LABELS[op]), 'Stack'],
    m4Rows(images).map(({ label, costs }) => [
      label,
      ...KEM_OPERATIONS.map((op) => formatCount(costs[op].instructions)),
      KEM_OPERATIONS.map((op) => formatCount(costs[op].stackBytes)).join(' / '),
    ]),
  );
  const [{ id, kernels }] = images;
  const ofKernels = markdownTable(
    [`Kernel of ${id}`, 'Instructions', 'Stack'],
    (Object.keys(KERNEL_LABELS) as (keyof typeof KERNEL_LABELS)[]).map((name) => [
      KERNEL_LABELS[name],
      ...[kernels[name].instructions, kernels[name].stackBytes].map(formatCount),
    ]),
  );
  return { cortexM4: `${schemes}\n\n${ofKernels}` };
}
