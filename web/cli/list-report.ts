import { imageLabel, operationsOf } from '../core/run/catalogue';
import { isKemOperation } from '../core/run/kem/operations';
import type { ListReport } from '../node/list';
import type { Printed } from './context';
import { formatTable } from './table';

export function printList({ report }: { report: ListReport }): Printed {
  const rows = report.images.map((image) => [
    image.id,
    imageLabel(image),
    image.scheme,
    image.mcu,
    image.flashBytes,
    operationsOf(image)
      .filter((op) => !isKemOperation(op))
      .join(' ') || '-',
    image.publicKey ?? 'buffer',
  ]);
  const header = ['Image', 'Name', 'Scheme', 'Chip', 'Flash bytes', 'Kernels', 'Public key'];
  return { report, text: formatTable(header, rows) };
}
